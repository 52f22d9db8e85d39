import { join } from "node:path";
import { isRecord, type Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import type { Field } from "../inputs/fields.js";
import { leavesOf } from "../inputs/leaves.js";
import type { Known, Row } from "./columns.js";
import { neighboursOf } from "./hints.js";
import { isAbsolutePath } from "./kinds.js";
import { listedIn, readProse } from "./prose.js";
import { sourcesOf } from "./sources.js";

const MAX_VALUES = 4_000;

const isKnown = (value: unknown): value is Known => typeof value === "string" || typeof value === "number";

/** The values of an input, under the columns that other tools' fields are matched with. */
export function rowOfInput({ run, name }: Target, input: Json): Row {
  const cells: Row["cells"] = new Map();
  for (const { at, value } of leavesOf(input)) {
    const column = isKnown(value) && run.knowledge.column(name, `input${at}`, value);
    if (column && !cells.has(column)) cells.set(column, value);
  }
  return { cells };
}

/** Learns from a call that worked. Returns its input's values and the first value at each place in its answer. */
export function learn(exchange: Exchange): Row {
  const { target, input } = exchange;
  const { run, name } = target;
  const sent = rowOfInput(target, input);
  const whole: Row = { cells: new Map(sent.cells) };
  const echoes = new Set(target.writes ? [] : sent.cells.values());
  const folder = [...sent.cells.values()].map(String).find(isAbsolutePath);
  let room = MAX_VALUES;

  const note = (at: string, value: Known, row: Row): void => {
    const column = room-- > 0 && run.knowledge.column(name, at, value);
    if (!column) return;
    row.cells.set(column, value);
    if (!whole.cells.has(column)) whole.cells.set(column, value);
    if (!echoes.has(value)) column.add(value, row);
  };
  const readText = (text: string): void => {
    for (const mentions of readProse(text, folder)) {
      const row: Row = { cells: new Map(), parent: sent };
      for (const [at, value] of mentions) note(`text${at}`, value, row);
    }
  };
  const readData = (value: Json, at: string, parent: Row): void => {
    if (room <= 0) return;
    if (Array.isArray(value)) {
      for (const item of oddOnesFirst(value)) readData(item, `${at}/*`, { cells: new Map(), parent });
    } else if (isRecord(value)) {
      for (const [key, item] of Object.entries(value)) {
        // Keys such as "ORD-007" are values too.
        if (/\d|\W/.test(key)) note(`${at}/*`, key, parent);
        readData(item, `${at}/${/\d\d|[^\w-]/.test(key) ? "*" : key}`, parent);
      }
    } else if (isKnown(value)) {
      note(at, value, parent);
      if (folder && /(name|\*)$/i.test(at) && !isAbsolutePath(value))
        note("text/inside/path", join(folder, `${value}`), parent);
    }
  };

  if (exchange.data !== undefined) readData(run.mask(exchange.data), "answer", { cells: new Map(), parent: sent });
  if (exchange.prose) readText(run.mask(exchange.prose));
  learnInput(exchange, whole);
  return whole;
}

/** What a write was given now exists, and so does a key that a read accepted. */
function learnInput({ target, input }: Exchange, row: Row): void {
  const { run, name, fields, writes } = target;
  for (const { at, value } of leavesOf(input)) {
    const field = fields.get(at);
    if (!field?.takes || !isKnown(value) || (field.free && !writes)) continue;
    // A first success shows where such values come from, even if this one came from a saved finding or an example.
    for (const source of target.reached || writes ? [] : sourcesOf(field, run.knowledge)) {
      if (source.column.tool !== name && source.column.has(value)) source.wins ||= 1;
    }
    const column = run.knowledge.column(name, `input${at}`, value);
    column?.add(value, row);
    if (field.free === false) learnKey(target, field, value);
  }
}

export function learnKey({ run, name, writes }: Target, field: Field, value: Json): void {
  if (!isKnown(value)) return;
  run.knowledge.offer(name, field, "worked", 5, [value]);
  if (!writes) run.knowledge.offer(name, field, "guess", 4, neighboursOf(value));
}

/** A refusal often lists what it would have accepted. */
export function learnFromRefusal({ target, input, text }: Exchange): void {
  const offered = listedIn(target.run.mask(text.slice(0, 2_000))).filter((value) => !isAbsolutePath(value));
  if (offered.length === 0) return;
  for (const { at } of leavesOf(input)) {
    const field = target.fields.get(at);
    if (field?.takes === "string" && !field.free) target.run.knowledge.offer(target.name, field, "told", 7, offered);
  }
}

/** The one row with a null is where the bug is, so the first row of each shape goes ahead of the rest. */
function oddOnesFirst(items: Json[]): Json[] {
  if (items.length < 3 || !isRecord(items[0])) return items;
  const shapes = new Set<string>();
  const [odd, usual]: [Json[], Json[]] = [[], []];
  for (const item of items.slice(0, MAX_VALUES)) {
    const shape = shapeOf(item);
    (shapes.has(shape) ? usual : odd).push(item);
    shapes.add(shape);
  }
  return [...odd, ...usual];
}

function shapeOf(item: Json): string {
  const trait = (key: string, value: Json): unknown =>
    !value || /status|state|type|kind|tier/i.test(key) ? value : Array.isArray(value) ? value.length > 0 : typeof value;
  return Object.entries(isRecord(item) ? item : {})
    .map(([key, value]) => `${key}=${JSON.stringify(trait(key, value))}`)
    .join();
}
