import { isRecord } from "./json.js";
import { accepts } from "./normal/accepts.js";
import { itemShape, propertyShape } from "./normal/members.js";
import type { Shape } from "./normal/types.js";

/** A copy of a valid value with its defaults filled in. A default that would make it invalid is left out. */
export function withDefaults(shape: Shape, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const { branches } = shape;
  const branch = branches.length === 1 ? branches[0] : branches.find((one) => accepts(one, value));
  if (branch?.kind === "array" && Array.isArray(value)) {
    const filled = value.map((item, index) => withDefaults(itemShape(branch, index), item));
    return accepts(shape, filled) ? filled : structuredClone(value);
  }
  if (branch?.kind !== "object" || !isRecord(value)) return structuredClone(value);
  const given = Object.entries(value).filter(([, member]) => member !== undefined);
  const present = new Set(given.map(([name]) => name));
  const missing = [...branch.properties].flatMap(([name, property]): [string, unknown][] => {
    const fallback = property.notes.default;
    return present.has(name) || fallback === undefined || !accepts(property, fallback) ? [] : [[name, fallback]];
  });
  const filled = Object.fromEntries([
    ...given.map(([name, member]) => [name, withDefaults(propertyShape(branch, name), member)]),
    ...structuredClone(missing),
  ]);
  return accepts(shape, filled) ? filled : structuredClone(value);
}
