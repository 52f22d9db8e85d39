import type { Json } from "@toolpact/core";
import type { Target } from "../engine/target.js";
import type { Field } from "./fields.js";
import { mapLeaves, type Scalar, withProperty } from "./leaves.js";

const MAX_CHOICES = 12;
const DURATION =
  /\b(duration|timeout|delay|sleep|wait|pause|interval|latency|second|sec|millisecond|milli|ms|minute)\b/;

/** Changes the leaves that belong to a field. The input stays as it was if the result would be invalid. */
export function mapFields(
  target: Target,
  input: Json,
  change: (field: Field, value: Scalar) => Json | undefined,
): Json {
  let changed = false;
  const result = mapLeaves(input, (value, at) => {
    const field = target.fields.get(at);
    const replacement = field && change(field, value);
    changed ||= replacement !== undefined;
    return replacement ?? value;
  });
  return changed && target.accepts(result) ? result : input;
}

/** Text that fits the field and that no server holds yet. */
export function newText({ random }: Target, field: Field): string | undefined {
  const marker = random.marker();
  const spellings = [marker, marker.toUpperCase(), `${marker}@example.test`, `https://example.test/${marker}`];
  const likeliest = spellings.filter((text) => field.kind?.looks?.test(text));
  return [...likeliest, ...spellings].find((text) => field.fits(text));
}

/** The same shape, with the dull values that a tool is likeliest to accept. Numbers rise, so that ranges run forwards. */
export function plain(target: Target, shape: Json): Json {
  let number = 0;
  return mapFields(target, shape, (field, value) => {
    const { schema, takes, kind } = field;
    if (typeof value === "boolean" && !schema.enum && !("const" in schema)) return schema.default !== true;
    if (typeof value !== takes) return undefined;
    const usual = kind?.name === "email" ? undefined : kind?.usual[0];
    const choices = takes === "number" ? [schema.default, ++number, schema.minimum] : [usual, newText(target, field)];
    return (choices as Json[]).find((choice) => field.fits(choice));
  });
}

/** The same write, of something new. */
export function freshen(target: Target, input: Json): Json {
  return mapFields(target, input, (field, value) =>
    field.free && typeof value === "string" ? newText(target, field) : undefined,
  );
}

/** The same input with one enum member or boolean changed, in each way that is valid. */
export function withEachChoice(target: Target, input: Json): Json[] {
  const others = [...target.fields.values()].flatMap(({ at, choices }) =>
    choices.slice(0, MAX_CHOICES).map((choice) => withProperty(input, at, choice)),
  );
  const distinct = new Map(others.slice(0, 4 * MAX_CHOICES).map((other) => [JSON.stringify(other), other]));
  distinct.delete(JSON.stringify(input));
  return [...distinct.values()].filter((other) => target.accepts(other));
}

/** The fields that tell a tool how long to take. */
export function durationsOf({ fields }: Target): Field[] {
  return [...fields.values()].filter(({ takes, words }) => takes === "number" && DURATION.test(words.join(" ")));
}

/** The same input, asking for as little waiting as it may. */
export function hurried(target: Target, input: Json): Json {
  return durationsOf(target).reduce((rest, field) => {
    const shortest = ([0, 0.001, field.schema.minimum, 1] as Json[]).find((value) => field.fits(value));
    const result = withProperty(rest, field.at, shortest);
    return target.accepts(result) ? result : rest;
  }, input);
}
