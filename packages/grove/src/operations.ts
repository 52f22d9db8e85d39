import { Mistake, suggest } from "./mistake.js";
import { dotted, type Name } from "./syntax.js";

export type Operation = (argument: unknown, context: { signal: AbortSignal }) => unknown;

/** Finds the function that a name such as `orders.get_by_id` stands for. */
export function findOperation(path: Name[], bindings: unknown): Operation {
  const place = { at: path[0]?.at ?? 0 };
  if (bindings === undefined) {
    throw new Mistake(place, `${dotted(path)} needs bindings. Name the module that holds it with --bindings FILE.`);
  }
  let holder: unknown;
  let found: unknown = bindings;
  for (const step of path) {
    const names = membersOf(found);
    if (!names.includes(step.text)) {
      throw new Mistake(step, `The bindings have no operation ${dotted(path)}. ${suggest(step.text, names)}`);
    }
    holder = found;
    found = Reflect.get(Object(holder), step.text);
  }
  if (typeof found === "function") return found.bind(holder);
  const inside = membersOf(found).map((name) => `${dotted(path)}.${name}`);
  const cure = inside.length > 0 ? suggest("", inside) : "Make it one.";
  throw new Mistake(place, `In the bindings, ${dotted(path)} is not a function. ${cure}`);
}

/** An object's own members and its class's methods, but nothing that every object has. */
function membersOf(value: unknown): string[] {
  if (typeof value !== "object" || value === null || value === Object.prototype) return [];
  const names = Object.getOwnPropertyNames(value).filter((name) => name !== "constructor");
  return [...names, ...membersOf(Object.getPrototypeOf(value))];
}
