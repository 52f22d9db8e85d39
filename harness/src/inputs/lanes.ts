import type { Json } from "@toolpact/core";
import { variations } from "@toolpact/generate";
import type { Target } from "../engine/target.js";
import type { Field } from "./fields.js";
import { ground, type Proposal, wantsKnown } from "./ground.js";
import { type Leaf, leavesOf, objectOf, valuesIn } from "./leaves.js";
import { freshen, mapFields, newText, withEachChoice } from "./plain.js";

/** The values that each pack many of the schema's edges, with their keys made real. */
export function* packed(target: Target): Iterable<Proposal> {
  const { covering } = target.supply;
  const seen = new Set<string>();
  for (const value of covering) {
    // What the other fields hold is all that is new about a value whose keys are replaced.
    const isKey = (at: string): boolean => target.fields.has(at) && wantsKnown(target, target.fields.get(at) as Field);
    const rest = JSON.stringify(leavesOf(value).map((leaf) => (isKey(leaf.at) ? leaf.at : leaf)));
    if (!target.reached) yield { input: value };
    else if (seen.has(rest) || (seen.size > 2 && isVariation(value, covering[0] ?? {}))) continue;
    seen.add(rest);
    yield ground(target, value);
  }
}

/** `oneAtATime` makes these too, from an input that is known to work. */
function isVariation(value: Json, base: Json): boolean {
  const original = new Set(valuesIn(base));
  return valuesIn(value).filter((leaf) => !original.has(leaf)).length === 1;
}

/** An input that works, with one edge in one field at a time, so that no refusal hides it. */
export function* oneAtATime(target: Target): Iterable<Proposal> {
  const base = baseOf(target);
  // A write costs more than a read, so an edge that has already worked in a packed value is left to `crossed`.
  const isDue = (changed: Leaf[]): boolean =>
    !target.writes || changed.length !== 1 || !changed.every(({ at, value }) => target.touched.has(`${at}=${value}`));
  if (base !== undefined) yield* varied(target, base, isDue);
}

/** Each edge again under each enum member and boolean, since a choice often opens a path of its own. */
export function* crossed(target: Target): Iterable<Proposal> {
  const base = baseOf(target);
  if (base === undefined) return;
  const isOpen = ({ at }: Leaf): boolean =>
    target.fields.get(at)?.free !== false && !target.fields.get(at)?.choices.length;
  const bases = [...(target.writes ? [base] : []), ...withEachChoice(target, base)];
  let streams = bases.map((input) => varied(target, input, (changed) => changed.every(isOpen)));
  while (streams.length > 0) {
    const turns = streams.map((stream) => stream.next());
    streams = streams.filter((_, index) => !turns[index]?.done);
    for (const { value } of turns) if (value) yield value;
  }
}

const baseOf = ({ writes, successes, richest }: Target): Json | undefined => (writes ? successes[0] : richest?.input);

function* varied(target: Target, base: Json, wanted: (changed: Leaf[]) => boolean): Generator<Proposal, undefined> {
  const original = new Set(valuesIn(base));
  for (const input of variations(target.schema, base)) {
    const changed = leavesOf(input).filter(({ at, value }) => !original.has(`${at}=${value}`));
    if (!wanted(changed)) continue;
    if (!target.writes) {
      yield { input };
      continue;
    }
    // A write that repeats itself is refused, so the fields that aren't the point get new values.
    const isSame = (field: Field): boolean => !changed.some(({ at }) => at === field.at);
    const renewed = mapFields(target, input, (field) =>
      field.free && isSame(field) ? newText(target, field) : undefined,
    );
    yield ground(target, renewed, { wanted: (field) => field.free === false && isSame(field) });
  }
}

/** A random input with most of its keys made real, or a success with one field changed. */
export function byChance(target: Target): Proposal {
  const { random, supply, successes, writes } = target;
  const generated = supply.random();
  const success = random.chance(0.3) ? random.pick(successes) : undefined;
  const [name, value] = (success && random.pick(Object.entries(objectOf(generated)))) || [];
  if (success && name !== undefined && target.fields.get(`/${name}`)?.free !== false) {
    const input = { ...objectOf(writes ? freshen(target, success) : success), [name]: value ?? null };
    if (target.accepts(input)) return { input };
  }
  // One draw for the whole input, or a long list of keys would never be all real.
  const draw = random.next();
  const wanted = (field: Field): boolean =>
    wantsKnown(target, field) ? draw < (field.free ? 0.55 : 0.9) : field.sources.length > 0 && random.chance(0.05);
  return ground(target, generated, { wanted });
}
