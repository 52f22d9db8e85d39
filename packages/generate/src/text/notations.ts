import type { Random } from "../random.js";
import { digits, type Flavour, padded, prose, slug, word } from "./flavour.js";

const hex = (random: Random, width: number): string => digits(random.between(0, 16 ** width - 1), width, 16);

export const uuid: Flavour = {
  simplest: "00000000-0000-4000-8000-000000000000",
  ordinary: (random) =>
    `${hex(random, 8)}-${hex(random, 4)}-4${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 6)}${hex(random, 6)}`,
  edges: [
    "00000000-0000-0000-0000-000000000000",
    "ABCDEF01-2345-4789-ABCD-EF0123456789",
    "ffffffff-ffff-ffff-ffff-ffffffffffff",
    "018f3a2b-7c4d-7e5f-9a6b-1c2d3e4f5a6b",
  ],
};

export const base64: Flavour = {
  simplest: "",
  ordinary: (random) => btoa(prose.ordinary(random)),
  edges: ["AA==", "YWI=", "+/+/", "Y2Fmw6k="],
  sized: (length) => "".padEnd(length, "YWJj"),
};

export const regex: Flavour = {
  simplest: "",
  ordinary: (random) => `^${slug(random)}`,
  edges: ["^$", "(a)?[b-d]{2,3}\\d", "\\.", "é"],
  sized: (length) => padded("", "", length),
};

function pointer(start: string): Flavour {
  return {
    simplest: start,
    ordinary: (random) => `${start}/${word(random)}/${random.between(0, 99)}`,
    edges: ["/a~1b/~0c", "/amber//0", "/amber/-", "/café"].map((rest) => start + rest),
    sized: (length) => padded(`${start}/`, "", length),
  };
}

export const jsonPointer = pointer("");
export const pointerFragment = pointer("#");
export const relativePointer = pointer("0");

/** Always relative, and never upwards. */
export const filePath: Flavour = {
  ...prose,
  ordinary: (random) => `${random.chance(0.3) ? `${word(random)}/` : ""}${slug(random)}.txt`,
  edges: ["amber/river/stone.tar.gz", "amber/", ".amber", "my notes.TXT"],
};
