import type { Json } from "@toolpact/core";
import { attempt } from "../engine/attempt.js";
import { isCostly } from "../engine/send.js";
import { smallest } from "../engine/smallest.js";
import type { Target } from "../engine/target.js";
import type { Field } from "../inputs/fields.js";
import { mapBranches, objectOf, withProperty } from "../inputs/leaves.js";
import { freshen, withEachChoice } from "../inputs/plain.js";
import { changes, type Facts, factsIn, shown } from "../state/facts.js";
import { backOffMs } from "../text/refusals.js";
import type { Check, Findings } from "./check.js";

const BASES = 5;
/** When the default is sent. The order is irregular, so that no clock, toggle or counter keeps step with it. */
const CONFIRMATION = [true, false, false, true, false, true, true, true, false, false, true, false];

interface Difference {
  at: string;
  omitted: Facts;
  sent: Facts;
}

export const defaults: Check = {
  id: "defaults",
  stages: ["explored"],
  async *experiment(target, saved): Findings {
    const fields = [...target.fields.values()].filter(
      ({ schema, required, at }) => "default" in schema && !required && !at.endsWith("*"),
    );
    const bases = saved === undefined ? basesOf(target).slice(0, Math.max(2, (3 * BASES) / fields.length)) : [saved];
    for (const field of fields) {
      if (target.findings.has(`defaults ${field.at}`)) continue;
      for (const base of new Set(
        bases.map((input) => JSON.stringify(withProperty(withParentOf(target, field, input), field.at, undefined))),
      )) {
        const found = await differenceOf(target, field, JSON.parse(base) as Json, CONFIRMATION);
        if (!found) continue;
        const differs = async (input: Json): Promise<boolean> =>
          (await differenceOf(target, field, input, []))?.at === found.at;
        const small = saved ?? (await smallest(target, JSON.parse(base) as Json, differs, 15));
        const { at, omitted, sent } = (await differenceOf(target, field, small, [])) ?? found;
        yield {
          cause: field.at,
          severity: "error",
          message: `Leaving out ${field.name} differs from sending its default, ${JSON.stringify(field.schema.default)}.`,
          expected: `${at}: ${shown(sent, at)}`,
          actual: `${at}: ${shown(omitted, at)}`,
          input: small,
        };
        break;
      }
    }
  },
};

/** A default shows best in a full answer, and in one that no other option has narrowed. */
function basesOf(target: Target): Json[] {
  const { richest, successes, random } = target;
  const others = Array.from({ length: BASES - 2 }, () => random.pick(successes));
  // It may matter under one choice alone.
  const chosen = successes[0] === undefined ? [] : withEachChoice(target, successes[0]);
  return [richest?.input, successes[0], ...others, ...chosen].filter((input) => input !== undefined);
}

/** A nested default applies only where its object is sent. */
function withParentOf({ supply }: Target, { at }: Field, input: Json): Json {
  const [, top = "", ...below] = at.split("/");
  const parent = objectOf(supply.shapes.most)[top];
  return below.length > 0 && parent !== undefined ? { [top]: parent, ...objectOf(input) } : input;
}

/** A place where the two ways of asking disagree with each other every time, and never with themselves. */
async function differenceOf(
  target: Target,
  field: Field,
  without: Json,
  confirmation: boolean[],
): Promise<Difference | undefined> {
  const explicit = withProperty(without, field.at, field.schema.default as Json);
  const usable = (input: Json): boolean => target.accepts(input) && !isCostly(target, input);
  if (!usable(without) || !usable(explicit) || JSON.stringify(explicit) === JSON.stringify(without)) return undefined;
  const ask = async (sending: boolean): Promise<Facts> => {
    const base = target.writes ? freshen(target, without) : without;
    if (!target.callable) return new Map();
    const exchange = await attempt(target, sending ? withProperty(base, field.at, field.schema.default as Json) : base);
    const answered = ["returned", "refused"].includes(exchange.outcome.kind) && backOffMs(exchange, 0) === undefined;
    return answered
      ? factsIn({ ...exchange, data: sending ? withoutEcho(exchange.data, omitted, field) : exchange.data })
      : new Map();
  };
  const omitted: Facts = await ask(false);
  const sent = await ask(true);
  let places = changes(omitted, sent, target.volatile);
  for (const sending of confirmation) {
    if (places.length === 0) break;
    const again = await ask(sending);
    const unsteady = changes(sending ? sent : omitted, again);
    if (!target.writes) for (const at of unsteady) target.volatile.add(at);
    places = places.filter((at) => again.has(at) && !unsteady.includes(at));
  }
  return places[0] === undefined ? undefined : { at: places[0], omitted, sent };
}

/** A tool that repeats its arguments back repeats one more when it is sent. */
function withoutEcho(data: Json | undefined, omitted: Facts, { name }: Field): Json | undefined {
  return data === undefined
    ? undefined
    : mapBranches(data, (branch, at) => {
        const isEcho =
          !Array.isArray(branch) &&
          !String(omitted.get(`answer${at} (keys)`))
            .split(",")
            .includes(name);
        return isEcho ? Object.fromEntries(Object.entries(objectOf(branch)).filter(([key]) => key !== name)) : branch;
      });
}
