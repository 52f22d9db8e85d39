import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { memoised } from "@toolpact/schema/internal";
import { MAX_PATTERN_CHARACTERS } from "../limits.js";
import type { Random } from "../random.js";
import { ANY_CHARACTER, type Characters, charactersOf, favoured, type Style, shared } from "./characters.js";

type Part = AST.Pattern | AST.Alternative | AST.Element;
/** One position in the text. A back-reference repeats the cells themselves, so both get the same character. */
interface Cell {
  allowed: Characters;
  chosen?: string | undefined;
}

const parse = memoised(({ source, unicode }: RegExp) =>
  new RegExpParser().parsePattern(source, 0, source.length, { unicode }),
);

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The shortest and the longest text that a part can match. */
const span = memoised((part: Part): [min: number, max: number] => {
  if (part.type === "Assertion") return [0, 0];
  if (part.type === "Backreference") return [0, 0];
  if (part.type === "Quantifier") {
    const [min, max] = span(part.element);
    return [min * part.min, max && part.max && max * part.max];
  }
  if (part.type === "Alternative") {
    const spans = part.elements.map(span);
    return [sum(spans.map(([min]) => min)), sum(spans.map(([, max]) => max))];
  }
  if (!("alternatives" in part)) return [1, 1];
  const spans = part.alternatives.map(span);
  return [Math.min(...spans.map(([min]) => min)), Math.max(...spans.map(([, max]) => max))];
});

export const spanOf = (pattern: RegExp): [min: number, max: number] => span(parse(pattern));

const charactersIn = memoised((pattern: RegExp) => memoised((part: Part) => charactersOf(part, pattern.flags)));
const poolsOf = memoised((_: Characters): Partial<Record<Style, readonly string[]>> => ({}));

/**
 * Text of about `length` characters, built to match the patterns. Lookaheads and further patterns are laid over the
 * first. Negative and backward assertions are left to chance, so the caller checks the result.
 */
export function spell(patterns: readonly RegExp[], length: number, style: Style, random: Random): string {
  const [cells = [], ...more] = patterns.map((pattern, index) => {
    const [min] = spanOf(pattern);
    return lay(pattern, index === 0 ? length : random.between(min, Math.max(min, length)), random);
  });
  // A pattern that isn't anchored allows anything before or after its match.
  const padding = Array.from({ length: length - cells.length }, (): Cell => ({ allowed: ANY_CHARACTER }));
  const isAnchored = patterns[0]?.source.startsWith("^");
  const all =
    isAnchored || (!patterns[0]?.source.endsWith("$") && random.chance(0.7))
      ? [...cells, ...padding]
      : [...padding, ...cells];
  for (const other of more) {
    const slack = Math.max(0, all.length - other.length);
    overlay(all, other, random.pick([0, slack, random.between(0, slack)]));
  }
  const choose = ({ allowed }: Cell): string => {
    const pools = poolsOf(allowed);
    const now = style !== "unusual" || random.chance(0.4) ? style : "usual";
    pools[now] ??= favoured(allowed, now);
    return random.pick(pools[now]) ?? "";
  };
  let text = "";
  for (const cell of all) {
    cell.chosen ??= choose(cell);
    text += cell.chosen;
  }
  return text;
}

function overlay(cells: Cell[], others: Cell[], start: number): void {
  for (const [offset, other] of others.entries()) {
    const cell = cells[start + offset];
    if (cell) cell.allowed = shared(cell.allowed, other.allowed);
    else cells.push(other);
  }
}

function lay(pattern: RegExp, length: number, random: Random): Cell[] {
  const captured = new Map<Part, Cell[]>();
  const lookaheads: [AST.LookaheadAssertion, start: number][] = [];
  let cells: Cell[] = [];
  let steps = 0;

  /** Shares a length among parts that follow each other, leaving the later ones what they need and can take. */
  function sequence(count: number, partAt: (index: number) => Part, [least, most]: number[], wanted: number): void {
    const end = cells.length + wanted;
    let laterMin = least ?? 0;
    let laterMax = most ?? 0;
    for (let index = 0; index < count && steps++ < 4 * MAX_PATTERN_CHARACTERS; index++) {
      const part = partAt(index);
      const [min, max] = span(part);
      laterMin -= min;
      laterMax -= Math.min(max, wanted);
      const left = end - cells.length;
      const low = Math.min(max, Math.max(min, left - laterMax));
      emit(part, random.between(low, Math.max(low, Math.min(max, left - laterMin))));
    }
  }

  function emit(part: Part, wanted: number): void {
    if (part.type === "Assertion") {
      if (part.kind === "lookahead" && !part.negate) lookaheads.push([part, cells.length]);
    } else if (part.type === "Backreference") {
      cells = cells.concat([part.resolved].flat().flatMap((group) => captured.get(group) ?? []));
    } else if (part.type === "Alternative") {
      const most = sum(part.elements.map((element) => Math.min(span(element)[1], wanted)));
      sequence(part.elements.length, (index) => part.elements[index] as Part, [span(part)[0], most], wanted);
    } else if (part.type === "Quantifier") {
      const [min, max] = span(part.element);
      const fewest = Math.max(part.min, max > 0 ? Math.ceil(wanted / Math.min(max, wanted || 1)) : 0);
      const most = Math.min(part.max, Math.floor(wanted / Math.max(min, 1)));
      const count = Math.min(part.max, random.between(fewest, Math.max(fewest, Math.min(most, fewest + 3))));
      sequence(count, () => part.element, [count * min, count * Math.min(max, wanted)], wanted);
    } else if ("alternatives" in part) {
      const start = cells.length;
      emitOneOf(part.alternatives, wanted);
      if (part.type === "CapturingGroup") captured.set(part, cells.slice(start));
    } else cells.push({ allowed: charactersIn(pattern)(part) });
  }

  function emitOneOf(alternatives: AST.Alternative[], wanted: number): void {
    const fitting = alternatives.filter((one) => span(one)[0] <= wanted && wanted <= span(one)[1]);
    emit(random.pick(fitting.length > 0 ? fitting : alternatives), wanted);
  }

  emit(parse(pattern), length);
  const main = cells;
  for (const [{ alternatives }, start] of lookaheads) {
    cells = [];
    const ahead = random.pick(alternatives);
    const [min, max] = span(ahead);
    emit(ahead, random.between(min, Math.max(min, Math.min(max, Math.max(length, main.length) - start))));
    overlay(main, cells, start);
  }
  return main;
}
