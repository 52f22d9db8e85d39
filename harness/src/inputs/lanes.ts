import type { Json } from "@toolpact/core";
import { variations } from "@toolpact/generate";
import type { Target } from "../engine/target.js";
import type { Field } from "./fields.js";
import { ground, type Proposal, wantsKnown } from "./ground.js";
import { leavesOf, objectOf, valuesIn } from "./leaves.js";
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

function isVariation(value: Json, base: Json): boolean {
  const [one, other] = [objectOf(value), objectOf(base)];
  const differs = (name: string): boolean => JSON.stringify(one[name]) !== JSON.stringify(other[name]);
  return Object.keys({ ...one, ...other }).filter(differs).length <= 1;
}

/** An input that works, with one edge in one field at a time, so that no refusal hides it. */
export function* oneAtATime(target: Target): Iterable<Proposal> {
  const base = baseOf(target);
  if (base !== undefined) yield* varied(target, base);
}

/** Each edge again under each enum member and boolean, since a choice often opens a path of its own. */
export function* crossed(target: Target): Iterable<Proposal> {
  const base = baseOf(target);
  let streams = base === undefined ? [] : withEachChoice(target, base).map((input) => varied(target, input, true));
  while (streams.length > 0) {
    const turns = streams.map((stream) => stream.next());
    streams = streams.filter((_, index) => !turns[index]?.done);
    for (const { value } of turns) if (value) yield value;
  }
}

const baseOf = ({ writes, successes, richest }: Target): Json | undefined => (writes ? successes[0] : richest?.input);

function* varied(target: Target, base: Json, keepChoices = false): Generator<Proposal, undefined> {
  const original = new Set(valuesIn(base));
  for (const input of variations(target.schema, base)) {
    const changed = new Set(leavesOf(input).flatMap(({ at, value }) => (original.has(`${at}=${value}`) ? [] : at)));
    const isOpen = (at: string): boolean =>
      target.fields.get(at)?.free !== false && !target.fields.get(at)?.choices.length;
    if (keepChoices && ![...changed].every(isOpen)) continue;
    if (!target.writes) {
      yield { input };
      continue;
    }
    // A write that repeats itself is refused, so the fields that aren't the point get new values.
    const renewed = mapFields(target, input, (field) =>
      field.free && !changed.has(field.at) ? newText(target, field) : undefined,
    );
    yield ground(target, renewed, { wanted: ({ free, at }) => free === false && !changed.has(at) });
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
