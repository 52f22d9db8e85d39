import type { Random } from "../random.js";

/** A kind of text, such as a date or a URL. Whatever it gives is still checked against the schema. */
export interface Flavour {
  readonly simplest: string;
  ordinary(random: Random): string;
  /** The likeliest to break something first. */
  readonly edges: readonly string[];
  /** Text of this many characters, or as near as the flavour can come. */
  sized?(length: number): string;
  /**
   * Set where other text could name a real host or person. It gives harmless text that holds an awkward one, or
   * `undefined` if there is none.
   */
  around?(awkward: string): string | undefined;
}

const WORDS = (
  "amber basket cedar delta ember field garden harbor island jasper kettle lantern meadow north orbit paper quartz " +
  "river stone timber union velvet willow yellow zephyr order report draft blue test Alpha Monday"
).split(" ");

export const word = (random: Random): string => random.pick(WORDS);
export const lowerWord = (random: Random): string => word(random).toLowerCase();
export const slug = (random: Random): string => `${lowerWord(random)}-${random.between(1, 999)}`;
export const digits = (value: number, width: number, radix = 10): string => value.toString(radix).padStart(width, "0");

/** `before` and `after` with letters between them, to make up a length. */
export const padded = (before: string, after: string, length: number): string =>
  before + "a".repeat(Math.max(0, length - before.length - after.length)) + after;

export const prose: Flavour = {
  simplest: "",
  ordinary(random) {
    const style = random.fraction();
    if (style < 0.15) return word(random);
    if (style < 0.55) return slug(random);
    return `${word(random)} ${word(random)}${style < 0.85 ? "" : ` ${word(random)} ${word(random)}`}`;
  },
  edges: [],
  sized: (length) => "".padEnd(length, "amber river stone ").replace(/ $/, "s"),
};

export const identifier: Flavour = { ...prose, ordinary: slug };
