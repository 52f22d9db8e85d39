import type { AST } from "@eslint-community/regexpp";
import { NON_ASCII } from "./awkward.js";

/** Which of the allowed characters to favour. */
export type Style = "first" | "last" | "usual" | "unusual" | "foreign";

/** The characters that may stand at one position. */
export interface Characters {
  /** Some of them, the plainest first. */
  readonly some: readonly string[];
  has(character: string): boolean;
}

const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MILD = "-_ ,:+@'(%=#";
const FOREIGN = "éÜßñ日語שمЖΩ😀٣€";
/** Only for where a pattern allows nothing else, since they mean something to a shell or in a path. */
const LAST_RESORT = './\\*?!"$&);<>[]^`{|}~\t\n\r\u00a0\u0301\0';
const KNOWN = [...ALPHANUMERIC, ...MILD, ...FOREIGN, ...LAST_RESORT];

const FAVOURED = {
  usual: (character: string): boolean => ALPHANUMERIC.includes(character),
  unusual: (character: string): boolean => MILD.includes(character),
  foreign: (character: string): boolean => NON_ASCII.test(character) && !LAST_RESORT.includes(character),
};

export const ANY_CHARACTER: Characters = { some: KNOWN, has: () => true };

export function charactersOf(node: AST.Node, flags: string): Characters {
  if (node.type === "Character") {
    const only = String.fromCodePoint(node.value);
    return { some: [only], has: (character) => character === only };
  }
  const test = new RegExp(`^${node.raw}$`, flags);
  const has = (character: string): boolean => test.test(character);
  const named = node.type === "CharacterClass" ? node.elements.flatMap(pointsIn) : [];
  const some = [...new Set([...KNOWN, ...named.map((point) => String.fromCodePoint(point))])].filter(has);
  const isScript = some.length < 4 && /\\p\{/.test(node.raw);
  return { some: some.length === 0 || isScript ? [...new Set([...some, ...searchFor(has)])] : some, has };
}

function pointsIn(element: AST.CharacterClassElement): number[] {
  if (element.type === "Character") return [element.value];
  if (element.type !== "CharacterClassRange") return [];
  const { min, max } = element;
  return [0, 0.25, 0.5, 0.75, 1]
    .map((share) => Math.round(min.value + share * (max.value - min.value)))
    .filter(isWhole);
}

/** Half of a surrogate pair is no character. */
const isWhole = (point: number): boolean => point < 0xd800 || point > 0xdfff;

/** For a class, such as a script, that holds none of the usual characters. */
function searchFor(has: Characters["has"]): string[] {
  const found: string[] = [];
  for (let point = 1; point < 0x20000 && found.length < 16; point++) {
    if (isWhole(point) && has(String.fromCodePoint(point))) found.push(String.fromCodePoint(point));
  }
  return found;
}

export function shared(a: Characters, b: Characters): Characters {
  const has = (character: string): boolean => a.has(character) && b.has(character);
  return { some: [...new Set([...a.some, ...b.some])].filter(has), has };
}

export function favoured({ some }: Characters, style: Style): readonly string[] {
  const liked = style === "first" || style === "last" ? [] : some.filter(FAVOURED[style]);
  const pool =
    [liked, some.filter(FAVOURED.usual), some.filter((one) => !LAST_RESORT.includes(one))].find(
      (list) => list.length > 0,
    ) ?? some;
  return style === "first" ? pool.slice(0, 1) : style === "last" ? pool.slice(-1) : pool;
}
