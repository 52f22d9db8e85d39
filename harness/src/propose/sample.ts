import { isRecord, type Json, type JsonObject } from "@toolpact/core";
import type { Focus } from "../learn/knowledge.js";
import { named } from "../model/cells.js";
import { goAhead } from "../model/deeds.js";
import type { Field } from "../model/field.js";
import { mapFields } from "../model/tool.js";
import type { Scalar } from "../values/leaves.js";
import { newText } from "./plain.js";

/** In no order, so that rows made in turn are sorted by none of them. Each day is its month, so that it reads one way. */
const NUMBERS = [12, 7, 30, 4, 21, 16, 9, 45];
const MONTHS = ["07", "03", "11", "05", "09", "02", "08", "04"];

/** A value that is easy to find again in an answer, and differs from one `turn` to the next. */
export function sampleFor(focus: Focus, field: Field, turn: number, usual?: Scalar): Json | undefined {
  const { choices, takes, kind, words, notes, at, min, max } = field;
  const place = [...focus.tool.fields.keys()].indexOf(at);
  if (choices.length > 0) {
    const unusual = [
      ...choices.filter((choice) => choice !== notes.default).toReversed(),
      ...choices.filter((choice) => choice === notes.default),
    ];
    const turned = typeof choices[0] === "boolean" && notes.default === undefined ? [true, false] : unusual;
    return goAhead(words) ?? turned[turn % turned.length];
  }
  if (takes === "number") {
    const number = NUMBERS[(turn + 3 * place) % NUMBERS.length] as number;
    const spread = (max ?? 0) - (min ?? 0) + 1;
    return (
      [
        named(words.join(" "), "priced") && turn % 2 === 1 ? number + 0.25 : undefined,
        field.identifies ? 1_000 + (focus.random.whole() % 90_000) : number,
        (min ?? 0) + number,
        (min ?? 0) + (number % spread),
      ].find(field.fits) ?? usual
    );
  }
  if (kind?.name === "date" || kind?.name === "timestamp") {
    const month = MONTHS[turn % MONTHS.length];
    const day = `${new Date().getUTCFullYear() + 1}-${month}-${month}`;
    // A later field is a later time, since it is likely the end of what an earlier one starts.
    const hour = String(Math.min(6 + place, 15)).padStart(2, "0");
    const times = [`${day}T${hour}:00:00-03:00`, `${day}T${hour}:00:00Z`];
    return (kind.name === "date" ? [day, ...times] : [...times, day]).find(field.fits) ?? usual;
  }
  if (kind && !["email", "url", "city", "file"].includes(kind.name)) return usual;
  const text = kind?.name === "file" ? undefined : newText(focus, field);
  // Free text is often cut at a sign.
  const long = `${text}:${focus.random.marker()} ${focus.random.marker()}`;
  if (
    turn % 2 === 1 &&
    !kind &&
    !field.identifies &&
    /^(value|content|body|text)$/.test(words.join()) &&
    field.fits(long)
  )
    return long;
  // Some are in capitals, which shows a comparison that lowers the case of one side alone.
  return (turn % 2 === 1 && !kind && field.fits(text?.toUpperCase()) ? text?.toUpperCase() : text) ?? usual;
}

/** An input of the same shape, with a sample in each field that `keeps` doesn't name. */
export function sampled(focus: Focus, shape: Json, turn: number, keeps: (field: Field) => boolean): Json {
  const changes = (only: (field: Field) => boolean) => (field: Field, value: Scalar) =>
    keeps(field) || !only(field) ? undefined : sampleFor(focus, field, turn, value);
  const all = mapFields(
    focus.tool,
    shape,
    changes(() => true),
  );
  return all === shape
    ? mapFields(
        focus.tool,
        shape,
        changes(({ choices }) => choices.length === 0),
      )
    : all;
}

/** New values under the keys of an object whose keys are the caller's to choose. */
export function resampled({ random }: Focus, record: Json | undefined, turn: number): JsonObject {
  const entries = Object.entries(isRecord(record) ? record : {}).filter(
    ([key, value]) => /^\w{2,}$/.test(key) && typeof value !== "object",
  );
  const renew = (key: string, value: Json): Json =>
    typeof value === "string"
      ? random.marker()
      : typeof value !== "number"
        ? turn % 2 === 0
        : /id$/i.test(key)
          ? 1_000 + (random.whole() % 900_000)
          : (NUMBERS[(NUMBERS[turn % NUMBERS.length] === value ? turn + 1 : turn) % NUMBERS.length] as number);
  return entries.length > 0
    ? Object.fromEntries(entries.map(([key, value]) => [key, renew(key, value)]))
    : { topic: random.marker() };
}
