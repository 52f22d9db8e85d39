import { isRecord, type Json } from "@toolpact/core";
import { canonical } from "@toolpact/schema/internal";
import { parseJson } from "../read/answer.js";
import { jsonAfterWords } from "../read/sightings.js";
import { markersIn } from "../values/markers.js";
import { placeIn } from "./tokens.js";

const FIGURE = /[\w.:+-]*\d[\w.:+-]*|<now>/g;

/** One way in which two JSON values differ. */
export interface Delta {
  /** A JSON Pointer, with a star for every index. A figure in a text is named by the words before it. */
  at: string;
  kind: "value" | "added" | "removed" | "more" | "fewer" | "order";
  old?: Json | undefined;
  new?: Json | undefined;
}

/** Where two values differ: the first of each kind at each place. `isNoise` names the places by which no list is sorted. */
export function deltasOf(old: Json, now: Json, isNoise: (at: string) => boolean): Delta[] {
  function* between(one: Json | undefined, other: Json | undefined, at: string): Generator<Delta> {
    if (one === other) return;
    if (one === undefined || other === undefined)
      yield { at, kind: one === undefined ? "added" : "removed", old: one, new: other };
    else if (Array.isArray(one) && Array.isArray(other)) yield* lists(one, other, at);
    else if (isRecord(one) && isRecord(other)) {
      const own = (record: Record<string, Json>, key: string): Json | undefined =>
        Object.hasOwn(record, key) ? record[key] : undefined;
      for (const key of new Set([...Object.keys(one), ...Object.keys(other)]))
        yield* between(own(one, key), own(other, key), placeIn(at, key));
    } else if (typeof one === "string" && typeof other === "string") yield* texts(one, other, at);
    else yield { at, kind: "value", old: one, new: other };
  }

  function* lists(one: Json[], other: Json[], at: string): Generator<Delta> {
    if (one.length !== other.length) {
      yield { at, kind: other.length > one.length ? "more" : "fewer", old: one.length, new: other.length };
      return;
    }
    const paired = (a: Json[], b: Json[]): Delta[] =>
      a.flatMap((item, index) => [...between(item, b[index], `${at}/*`)]);
    const asTheyCome = paired(one, other);
    const count = (deltas: Delta[]): number => deltas.filter((delta) => !isNoise(delta.at)).length;
    if (one.length < 2 || asTheyCome.length === 0) return yield* asTheyCome;
    // Where a page holds other rows now and then, every field is noise, and yet the very same rows have only moved.
    if (count(asTheyCome) === 0) return yield* areSameRows(one, other) ? [{ at, kind: "order" } as const] : asTheyCome;
    const { sorted, hasMoved } = inOrderOf(one, other, `${at}/*`);
    const matched = paired(one, sorted);
    if (count(matched) >= count(asTheyCome)) return yield* asTheyCome;
    if (hasMoved) yield { at, kind: "order" };
    yield* matched;
  }

  /** `others`, each at the place of its equal among `items`. Those that have none fill the gaps. */
  function inOrderOf(items: Json[], others: Json[], at: string): { sorted: Json[]; hasMoved: boolean } {
    const [first, second] = [items[0], others[0]];
    const shared =
      isRecord(first) && isRecord(second)
        ? Object.keys(first).filter((key) => key in second && !isNoise(placeIn(at, key)))
        : undefined;
    const keyOf = (item: Json): string =>
      canonical(shared && isRecord(item) ? shared.map((key) => unordered(item[key] ?? null)) : item);
    const waiting = new Map<string, number[]>();
    for (const [index, other] of others.entries()) {
      const key = keyOf(other);
      waiting.get(key)?.push(index) ?? waiting.set(key, [index]);
    }
    const equals = items.map((item) => waiting.get(keyOf(item))?.shift());
    const rest = [...waiting.values()].flat();
    const places = equals.filter((index) => index !== undefined);
    return {
      sorted: equals.map((index) => others[index ?? rest.shift() ?? 0] ?? null),
      // A page that starts a row later has other rows, and those that stay are in the same order.
      hasMoved: places.some((index, rank) => index < (places[rank - 1] ?? 0)),
    };
  }

  function* texts(one: string, other: string, at: string): Generator<Delta> {
    const [data, otherData] = [one, other].map((text) => parseJson(text) ?? jsonAfterWords(text));
    if (data !== undefined && otherData !== undefined) {
      yield* between(data, otherData, at);
      const [words = "", otherWords = ""] = [one, other].map((text) => text.replace(/[[{].*[\]}]/s, "…"));
      if (words !== otherWords) yield* prose(words, otherWords, at);
    } else if (/\s/.test(one) && /\s/.test(other)) yield* prose(one, other, at);
    else yield { at, kind: "value", old: one, new: other };
  }

  const deltas = new Map<string, Delta>();
  for (const delta of between(old, now, ""))
    if (!deltas.has(delta.kind + delta.at)) deltas.set(delta.kind + delta.at, delta);
  return [...deltas.values()];
}

function areSameRows(one: Json[], other: Json[]): boolean {
  const [rows, others] = [one, other].map((items) => items.map((item) => JSON.stringify(item)).sort());
  return rows?.join() === others?.join();
}

const unordered = (value: Json): Json => (Array.isArray(value) ? value.map(canonical).sort() : value);

/** The wording is one thing and each figure in it another, so that "took 3 ms" doesn't hide the rest. */
function* prose(one: string, other: string, at: string): Generator<Delta> {
  let [lines, others] = [one.split("\n"), other.split("\n")];
  const wordingOf = (line: string): string => line.replace(FIGURE, "#");
  const same = (a: string[], b: string[]): boolean =>
    a.length === b.length && a.every((line, index) => line === b[index]);
  const byWording = (some: string[]): string[] => some.toSorted((a, b) => wordingOf(a).localeCompare(wordingOf(b)));
  if (same(lines.toSorted(), others.toSorted())) return yield { at, kind: "order" };
  if (!same(lines.map(wordingOf), others.map(wordingOf))) {
    if (!same(byWording(lines).map(wordingOf), byWording(others).map(wordingOf))) {
      const lacking = (some: string[], rest: string[]): string | undefined => {
        const wordings = new Set(rest.map(wordingOf));
        return some.find((line) => !wordings.has(wordingOf(line)));
      };
      const [old, now] = [lacking(lines, others), lacking(others, lines)];
      if (old || now) return yield { at, kind: "value", old, new: now };
      return yield { at, kind: "value", old: `${lines.length} lines`, new: `${others.length} lines` };
    }
    yield { at, kind: "order" };
    [lines, others] = [byWording(lines), byWording(others)];
  }
  for (const [index, line] of lines.entries()) {
    const figures = others[index] === line ? undefined : others[index]?.match(FIGURE);
    for (const [rank, { 0: figure, index: start }] of figures ? [...line.matchAll(FIGURE)].entries() : []) {
      if (figure === figures?.[rank]) continue;
      const [label = ""] =
        wordingOf(line.slice(0, start)).match(/[a-z]+(?=[^a-z]*$)/i) ??
        line.slice(start + figure.length).match(/[a-z]+/i) ??
        [];
      yield {
        at: `${at}/${markersIn(label).length > 0 ? "" : label}#`,
        kind: "value",
        old: figure,
        new: figures?.[rank],
      };
    }
  }
}
