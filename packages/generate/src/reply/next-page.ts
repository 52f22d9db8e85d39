import { accepts, isRecord, type Json, normalise, type SchemaOrBoolean, type Shape } from "@toolpact/schema/internal";
import { choicesIn } from "../make/value.js";
import { pageSignal } from "./signals.js";
import { typicalOf } from "./typical.js";

/** The same reply, saying that another page follows. `undefined` where its schema has no way to. */
export function withNextPage(schema: SchemaOrBoolean, reply: Json): Json | undefined {
  const shape = normalise(schema);
  const paged = signalled(shape, reply);
  return JSON.stringify(paged) !== JSON.stringify(reply) && accepts(shape, paged) ? paged : undefined;
}

function signalled(shape: Shape, value: Json): Json {
  const branch = shape.branches.find((one) => accepts(one, value));
  if (branch?.kind !== "object" || !isRecord(value)) return value;
  const fields = [...branch.properties].flatMap(([name, inner]) => {
    const own = Object.hasOwn(value, name) ? signalled(inner, value[name] as Json) : undefined;
    const [signal, [stated]] = [pageSignal(name), choicesIn(inner).ordinary];
    const wish = signal === "next" ? stated && typicalOf(stated, name) : signal && signal === "more";
    const chosen = wish !== undefined && accepts(inner, wish) ? wish : own;
    return chosen === undefined ? [] : [[name, chosen]];
  });
  return { ...value, ...Object.fromEntries(fields) };
}
