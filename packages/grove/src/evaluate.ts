import { isRecord } from "@toolpact/core";
import type { Expression } from "./syntax.js";
import type { Type } from "./types.js";

/** A path that reaches nothing is `undefined`: an object leaves it out, and a list holds null for it. */
export function evaluate(expression: Expression, scope?: ReadonlyMap<string, unknown>): unknown {
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "list":
      return expression.items.map((item) => evaluate(item, scope) ?? null);
    case "object":
      return present([...expression.entries].map(([key, { value }]) => [key, evaluate(value, scope)]));
    case "path":
      return expression.steps.reduce((holder, { text }) => own(holder, text), scope?.get(expression.root.text));
  }
}

/** Keeps what a type declares and fills in its defaults. A value of the wrong shape is left for validation to find. */
export function project(value: unknown, type: Type): unknown {
  if (type.kind === "list" && Array.isArray(value)) return value.map((item) => project(item, type.item));
  if (type.kind !== "record" || !isRecord(value)) return value;
  return present(
    [...type.fields].map(([key, field]) => {
      const held = own(value, key);
      // A database says null where Grove says that a field is absent.
      const absent = field.fallback ? evaluate(field.fallback) : field.optional ? undefined : held;
      return [key, held === undefined || held === null ? absent : project(held, field.type)];
    }),
  );
}

/** Nothing inherited can be reached, so `constructor` and `__proto__` lead nowhere. */
const own = (holder: unknown, key: string): unknown =>
  typeof holder === "object" && holder !== null && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;

const present = (entries: [string, unknown][]): object =>
  Object.fromEntries(entries.filter(([, value]) => value !== undefined));
