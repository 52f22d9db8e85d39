import type { Json } from "@toolpact/core";
import type { Target } from "../engine/target.js";
import type { Field } from "../inputs/fields.js";
import { leavesOf } from "../inputs/leaves.js";
import type { Known } from "./columns.js";
import { isAbsolutePath } from "./kinds.js";
import { listedIn, quotedIn, tokensIn } from "./prose.js";
import { adapt } from "./sources.js";

const PAGES = Array.from({ length: 20 }, (_, index) => index + 1);

/** Learns what is known before any call: the user's values, then what the contract itself suggests. */
export function learnHints(target: Target): void {
  const { run, name, contract } = target;
  const given = run.options.knownValues ?? {};
  const examples = (contract.examples ?? []).flatMap(({ input }) => leavesOf(input));
  for (const field of target.fields.values()) {
    const offer = (origin: string, score: number, values: Json[]): void =>
      run.knowledge.offer(name, field, origin, score, usable(values, field));
    const keys = [`${name}.${field.name}`, field.name].filter((key) => Object.hasOwn(given, key));
    offer(
      "given",
      20,
      keys.flatMap((key) => given[key] ?? []),
    );

    const { examples: own, example, default: fallback } = field.schema;
    const declared = [own, example, fallback, examples.filter(({ at }) => at === field.at).map(({ value }) => value)];
    // A path in a description names a place on this machine that nobody offered for testing.
    const harmless = (value: unknown): boolean => !isAbsolutePath(value);
    offer("hint", 10, [...(declared as Json[]), ...suggestedIn(field.description)].flat(2).filter(harmless));
    if (field.required) offer("about", 5, suggestedIn(contract.description.slice(0, 2_000)).filter(harmless));
    offer("usual", 4, field.kind?.usual ?? []);
    if (field.takes === "number" && /^page( (number|no|index))?$/.test(field.words.join(" "))) offer("page", 4, PAGES);
    if (field.identifies && field.takes === "number") offer("guess", 4, [1, 2, 3]);
  }
}

function suggestedIn(text: string): string[] {
  const codes = [...tokensIn(text)].map(([, token]) => token).filter((token) => /\d|@/.test(token) && /\D/.test(token));
  return [...quotedIn(text), ...listedIn(text), ...codes];
}

function usable(values: Json[], field: Field): Known[] {
  return values
    .flat()
    .flatMap((value) => (typeof value === "string" || typeof value === "number" ? [adapt(value, field)] : []))
    .filter((value) => field.fits(value));
}

/** ORD-007 exists, so ORD-006 and ORD-008 may too. */
export function neighboursOf(value: Known): Known[] {
  const [, prefix, digits] = /^(\D{0,20}(?:\d{1,6}\D{1,3})?)(\d{1,9})$/.exec(String(value)) ?? [];
  if (!digits) return [];
  const near = [1, -1, 2, -2].map((step) => Number(digits) + step).filter((number) => number >= 0);
  const width = digits.startsWith("0") ? digits.length : 0;
  return typeof value === "number" ? near : near.map((number) => prefix + String(number).padStart(width, "0"));
}
