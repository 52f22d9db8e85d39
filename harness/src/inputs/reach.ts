import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import { exercise } from "../engine/exercise.js";
import type { Target } from "../engine/target.js";
import { learnKey } from "../knowledge/learn.js";
import type { Field } from "./fields.js";
import { ground, type Proposal } from "./ground.js";
import { leavesOf, valuesIn, withProperty } from "./leaves.js";
import { freshen, newText, plain } from "./plain.js";

const ATTEMPTS = 12;
const UNLIKELY_NUMBER = 987_654;

const surveyed = new WeakSet<Target>();

/** Looks for an input that works now, and finds out which of its fields are keys. */
export async function reach(target: Target, share: number): Promise<Exchange | undefined> {
  const tried = new Set<string>();
  for (let attempt = 0; attempt < ATTEMPTS && target.within(share); attempt++) {
    const proposal = propose(target, attempt);
    const text = JSON.stringify(proposal.input);
    if (tried.has(text)) continue;
    tried.add(text);
    const exchange = await exercise(target, proposal);
    if (exchange?.worked) return exchange;
  }
  return undefined;
}

function propose(target: Target, attempt: number): Proposal {
  const { supply, random, writes, successes } = target;
  const { least, most } = supply.shapes;
  const shape =
    attempt < 3 ? least : attempt % 3 === 0 ? most : attempt % 3 === 1 ? least : random.pick(supply.covering);
  const proven = attempt % 2 === 0 ? successes[0] : undefined;
  const input = proven === undefined ? plain(target, shape ?? least) : freshen(target, proven);
  // A write may be there to make something new, so it tries new values first.
  if (attempt === (writes ? 0 : 1) && proven === undefined) return { input };
  if (attempt < 4) return ground(target, input, { greedy: true });
  return ground(target, input, { wanted: (field) => !field.free && random.chance(field.identifies ? 0.9 : 0.6) });
}

/** An input that is likely to work now: one that did, made new or pointed at something else that exists. */
export function anotherOf(target: Target, input: Json): Json {
  const wanted = (field: Field): boolean => field.free === false || (!target.writes && field.identifies);
  const draw = (greedy: boolean): Json =>
    ground(target, target.writes ? freshen(target, input) : input, { wanted, greedy }).input;
  const isNew = (other: Json): boolean => target.writes || valuesIn(other).some((value) => !target.touched.has(value));
  let other = draw(!target.writes);
  for (let tries = 1; tries < ATTEMPTS && !isNew(other); tries++) other = draw(tries < ATTEMPTS / 2);
  return other;
}

/** Tries a made-up value in each field, beside values that work. A field that refuses it is a key. */
export async function findKeys(target: Target, share: number): Promise<void> {
  if (!target.reached || surveyed.has(target)) return;
  surveyed.add(target);
  const unknown = [...target.fields.values()].filter(({ takes, free }) => takes && free === undefined);
  for (const field of unknown) await tryMadeUp(target, field, share, (input) => input);
  if (!target.writes || target.fields.size < 2) return;
  // A write may have been refused for repeating itself, and not for this field.
  for (const field of unknown)
    if (field.free === false) await tryMadeUp(target, field, share, (input) => anotherOf(target, input));
}

async function tryMadeUp(target: Target, field: Field, share: number, renew: (input: Json) => Json): Promise<void> {
  if (!target.within(share)) return;
  const holds = (input: Json): boolean => leavesOf(input).some(({ at }) => at === field.at);
  const base = target.successes.find(holds) ?? target.successes[0];
  if (base === undefined) return;
  const madeUp =
    field.takes === "string" ? newText(target, field) : [UNLIKELY_NUMBER].find((number) => field.fits(number));
  const value = madeUp ?? leavesOf(target.supply.shapes.most).find(({ at }) => at === field.at)?.value;
  const start = renew(base);
  const list = field.at.endsWith("/*") && !holds(start);
  const input = list
    ? withProperty(start, field.at.slice(0, -2), [value ?? null])
    : withProperty(start, field.at, value);
  if (!holds(input) || !target.accepts(input)) return;
  const exchange = await exercise(target, { input });
  if (!exchange) return;
  // A crash says that the value got in.
  field.free = exchange.worked || exchange.outcome.kind === "crashed";
  if (field.free) for (const source of field.sources) Object.assign(source, { wins: 0, misses: 0 });
  else {
    const worked = target.successes.flatMap((success) => leavesOf(success)).filter(({ at }) => at === field.at);
    for (const leaf of worked) learnKey(target, field, leaf.value);
  }
}
