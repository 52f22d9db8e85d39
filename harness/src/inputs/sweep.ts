import type { Json } from "@toolpact/core";
import type { Target } from "../engine/target.js";
import { LIKELY, type Source, sourcesOf } from "../knowledge/sources.js";
import type { Field } from "./fields.js";
import { ground, type Proposal, wantsKnown } from "./ground.js";
import { leavesOf, objectOf } from "./leaves.js";
import { freshen } from "./plain.js";

const MISSES_ALLOWED = 4;
/** A field that takes anything gains little from the tenth value of a column, unless it is an id. */
const SAMPLE_OF_FREE = 6;

/** Gives each known value in each field that it may suit, beside values that work. The fields take turns. */
export function sweep(target: Target): () => Proposal | undefined {
  const fields = [...target.fields.values()].filter(({ takes }) => takes);
  let turn = 0;
  return () => {
    for (const _ of fields) {
      const proposal = nextFor(target, fields[turn++ % fields.length] as Field);
      if (proposal) return proposal;
    }
    return undefined;
  };
}

function nextFor(target: Target, field: Field): Proposal | undefined {
  const sources = sourcesOf(field, target.run.knowledge);
  const solved = sources.some(({ wins }) => wins > 0);
  const isPromising = ({ score, wins, misses, swept, column }: Source): boolean => {
    if (!field.free)
      return misses < MISSES_ALLOWED + 2 * wins && (wins > 0 || score >= LIKELY || (!solved && misses < 1));
    const isKey = field.identifies && column.identifies && !target.writes;
    const meant = column.meantFor?.field === field;
    return meant || (score >= LIKELY && wantsKnown(target, field) && (isKey || swept < SAMPLE_OF_FREE));
  };
  const source = sources.find((one) => (one.column.entries.at(-1)?.serial ?? 0) > one.swept && isPromising(one));
  const entry = source?.column.entries.find(({ serial }) => serial > source.swept);
  if (!source || !entry) return undefined;
  source.swept = entry.serial;
  const base = baseFor(target, field);
  const wanted = (other: Field): boolean => other.free === false && (other.required || other === field);
  return ground(target, target.writes ? freshen(target, base) : base, { lead: { field, source, ...entry }, wanted });
}

/** The input that shows the most, with this field in it. */
function baseFor({ richest, successes, supply }: Target, { at, takes }: Field): Json {
  const holds = (input: Json): boolean => leavesOf(input).some((leaf) => leaf.at === at && typeof leaf.value === takes);
  const best = richest?.input ?? supply.shapes.least;
  if (holds(best)) return best;
  const name = at.split("/")[1] ?? "";
  const donor = objectOf([...successes, supply.shapes.most, ...supply.covering].find(holds));
  return Object.hasOwn(donor, name) ? { ...objectOf(best), [name]: donor[name] ?? null } : best;
}
