import { dirname, extname, join } from "node:path";
import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import { type Column, cellOf, type Entry, type Known, type Row } from "../knowledge/columns.js";
import { isAbsolutePath } from "../knowledge/kinds.js";
import { adapt, isTrusted, LIKELY, type Source, sourcesOf, weightOf } from "../knowledge/sources.js";
import { queries } from "../knowledge/words.js";
import type { Field } from "./fields.js";
import { mapFields } from "./plain.js";

export interface Choice {
  field: Field;
  source: Source;
  value: Known;
}

/** An input, and where its known values came from. */
export interface Proposal {
  input: Json;
  choices?: Choice[];
}

/** Whether a field does more with a value that exists: a key, or a search that would otherwise come back empty. */
export function wantsKnown({ run }: Target, field: Field): boolean {
  if (field.free === false) return true;
  const best = sourcesOf(field, run.knowledge)[0];
  if (!best || best.score < LIKELY) return field.free === undefined && field.identifies;
  return field.free === undefined || field.identifies || queries(field.words) || best.column.at.startsWith("given");
}

interface Grounding {
  /** Which fields get known values. Default: those that want them. */
  wanted?: (field: Field) => boolean;
  /** One value that is settled already, and the row that the others should come from. */
  lead?: Choice & { row: Row | undefined };
  /** Take each field's likeliest source, and leave nothing to chance. */
  greedy?: boolean;
}

/** Puts values that exist in the place of generated ones, from one row where it can. */
export function ground(target: Target, input: Json, { wanted, lead, greedy }: Grounding = {}): Proposal {
  const choices: Choice[] = [];
  const used = new Set<Column>(lead ? [lead.source.column] : []);
  let row = lead?.row;
  const choose = (field: Field): Choice | undefined => {
    if (field === lead?.field && !choices.includes(lead)) return lead;
    if (!(wanted?.(field) ?? wantsKnown(target, field))) return undefined;
    const beside = fromRow(target, field, row, used);
    if (beside) return beside;
    const [source, entry] = draw(target, field, choices, greedy);
    row ??= entry?.row;
    return source && entry && { field, source, value: entry.value };
  };
  const grounded = mapFields(target, input, (field, generated) => {
    const choice = typeof generated === field.takes ? choose(field) : undefined;
    if (!choice) return undefined;
    const value = choice === lead ? adapt(choice.value, field) : perhapsNew(target, adapt(choice.value, field));
    if (!field.fits(value)) {
      choice.source.misses++;
      return undefined;
    }
    used.add(choice.source.column);
    choices.push(choice);
    return value;
  });
  return grounded === input ? { input } : { input: grounded, choices };
}

/** Points an input at what another call was about. It comes back as it was if nothing in the row suits it. */
export function aim(target: Target, input: Json, row: Row): Json {
  const used = new Set<Column>();
  return mapFields(target, input, (field) => {
    const choice = wantsKnown(target, field) ? fromRow(target, field, row, used) : undefined;
    if (choice) used.add(choice.source.column);
    const value = choice && adapt(choice.value, field);
    return value !== undefined && field.fits(value) ? value : undefined;
  });
}

function fromRow({ run }: Target, field: Field, row: Row | undefined, used: Set<Column>): Choice | undefined {
  let best: Choice | undefined;
  for (const source of row ? sourcesOf(field, run.knowledge) : []) {
    const value = isTrusted(source) && !used.has(source.column) ? cellOf(row, source.column) : undefined;
    if (value !== undefined && (!best || weightOf(source) > weightOf(best.source))) best = { field, source, value };
  }
  return best;
}

function draw({ run, random }: Target, field: Field, taken: Choice[], greedy = false): [Source?, Entry?] {
  const stocked = sourcesOf(field, run.knowledge).filter(({ column }) => column.entries.length > 0);
  const source = greedy ? stocked.sort((a, b) => weightOf(b) - weightOf(a))[0] : random.weighted(stocked, weightOf);
  if (!source) return [];
  const { entries } = source.column;
  // The newest values are the likeliest to exist still.
  const start = entries.length - 1 - Math.floor(random.next() ** 1.5 * entries.length);
  const around = [0, 1, 2, 3, 4, 5].map((step) => entries[(start + step * step) % entries.length]);
  return [source, around.find((entry) => !taken.some(({ value }) => value === entry?.value)) ?? around[0]];
}

/** A write often wants a path that doesn't exist yet, in a folder that does. */
function perhapsNew({ writes, random }: Target, value: Known): Known {
  if (!writes || typeof value !== "string" || !isAbsolutePath(value) || random.chance(0.6)) return value;
  return join(/^\.[a-z]{1,4}$/.test(extname(value)) ? dirname(value) : value, `${random.marker()}.txt`);
}

/** Lets the sources share in a call's fate. A refusal that quotes one of the values blames that one alone. */
export function credit({ choices = [] }: Proposal, { worked, outcome, text }: Exchange): void {
  const keys = choices.filter(({ field }) => !field.free);
  if (worked) for (const { source } of keys) source.wins++;
  if (worked || (outcome.kind !== "refused" && outcome.kind !== "returned")) return;
  const quoted = keys.filter(({ value }) => text.includes(String(value)));
  for (const { source } of quoted.length > 0 ? quoted : keys) source.misses++;
}
