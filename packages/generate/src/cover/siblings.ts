import { accepts, type Json, memoised, type ObjectBranch } from "@toolpact/schema/internal";
import type { Edge } from "../edge.js";
import { type Field, layoutOf } from "../make/layout.js";
import { makeObjectWith } from "../make/object.js";
import { inside, type Made, type Mood, type Scope } from "../make/scope.js";
import { choicesIn, makeValue } from "../make/value.js";
import { textField } from "../text/make-string.js";

const MAX_GROUP = 16;

/** Groups of two or more properties that hold the same kind of value, such as two dates. */
export const comparableIn = memoised((branch: ObjectBranch): Field[][] => {
  const groups = new Map<unknown, Field[]>();
  for (const field of layoutOf(branch).fields) {
    const [usual] = choicesIn(field.shape).ordinary;
    if (!usual || usual.kind === "object" || usual.kind === "array" || usual.implied) continue;
    const kind =
      usual.kind === "string"
        ? textField(usual, field.name).flavour?.simplest
        : usual.kind === "enum"
          ? String(usual.values)
          : usual.kind;
    const group = groups.get(kind) ?? [];
    if (group.length < MAX_GROUP && kind !== "false,true") groups.set(kind, [...group, field]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
});

/** Objects whose comparable properties are all equal, all falling or all rising, as far as their bounds allow. */
export function siblingEdges(branch: ObjectBranch, begin: (mood: Mood) => Scope): Edge[] {
  const groups = comparableIn(branch);
  const edge = (label: string, arrange: (group: Field[], pool: Json[]) => [string, Made][]): Edge => ({
    label,
    core: false,
    make: () => {
      const scope = begin("plain");
      const members = groups.flatMap((group) => arrange(group, poolFor(group, scope)));
      return makeObjectWith(branch, scope, new Map(members.filter(([, value]) => value !== undefined)));
    },
  });
  if (groups.length === 0) return [];
  return [
    edge("equal siblings", equal),
    edge("siblings in falling order", (group, pool) => inTurn(group, pool.toReversed())),
    edge("siblings in rising order", inTurn),
  ];
}

/** Distinct ordinary values for the group's members, in rising order. */
function poolFor(group: Field[], scope: Scope): Json[] {
  const values = [...group, ...group].map(({ shape, name }) => makeValue(shape, inside(scope, name)));
  return [...new Set(values.filter((value) => value !== undefined && value !== null))].sort((a, b) => (a < b ? -1 : 1));
}

function equal(group: Field[], pool: Json[]): [string, Made][] {
  const takers = (value: Json): Field[] => group.filter(({ shape }) => accepts(shape, value));
  const best =
    pool.find((value) => takers(value).length === group.length) ?? pool.find((value) => takers(value).length > 1);
  return best === undefined ? [] : takers(best).map(({ name }) => [name, best]);
}

function inTurn(group: Field[], pool: Json[]): [string, Made][] {
  let next = 0;
  return group.map(({ name, shape }) => {
    const found = pool.findIndex((value, index) => index >= next && accepts(shape, value));
    next = Math.max(next, found + 1);
    return [name, pool[found]];
  });
}
