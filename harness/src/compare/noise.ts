import type { Exchange } from "../scenario.js";
import type { Alias } from "./aliases.js";
import type { Sign } from "./contrast.js";

/** Where the old version differs from itself this often, only a change that is this many times as common is believed. */
const ODDS = { least: 3, times: 3 };
/** A list that differs from itself in this many fields holds other rows, so its remaining fields agree only by luck. */
const OTHER_ROWS = 4;

/** More and fewer, there and gone, failing and working are the two faces of one coin. */
const coinOf = ({ delta, failed }: Sign): string =>
  delta ? `${delta.kind === "order" ? "order" : "content"} ${delta.at}` : (failed?.check.id ?? "outcome");

/** How the old version differs from itself: its ids, clocks, random picks and order. */
export class Noise {
  /** The places at which it makes up a word. */
  readonly #origins: Set<string>;
  readonly #atStep = new Map<number, Set<string>>();
  /** By tool and coin: the steps at which the second run alone differed. */
  readonly #alone = new Map<string, number>();
  readonly #places = new Set<string>();
  readonly #tools = new Set<string>();

  constructor(ownAliases: readonly Alias[]) {
    this.#origins = new Set(ownAliases.map(({ origin }) => origin));
  }

  /** Those of the aliases that stand for something made up. Any other is a changed value. */
  madeUp(aliases: readonly Alias[]): Alias[] {
    return aliases.filter(({ origin }) => this.#origins.has(origin));
  }

  /** `own` is how the second run differed from the first at a step, and `others` how the new version did. */
  note(step: number, { tool: { name } }: Exchange, own: Sign[], others: Sign[]): void {
    if (own.length === 0) return;
    this.#atStep.set(step, new Set(own.map(coinOf)));
    this.#tools.add(name);
    const shared = new Set(others.map(coinOf));
    for (const coin of own.map(coinOf)) {
      const key = `${name} ${coin}`;
      this.#alone.set(key, (this.#alone.get(key) ?? 0) + Number(!shared.has(coin)));
    }
  }

  notePlace(tool: string, at: string): void {
    this.#places.add(`${tool} ${at}`);
  }

  readonly variesAt = (tool: string, at: string): boolean => this.#places.has(`${tool} ${at}`);

  /** Whether the old version itself gave another answer there, at that very step. */
  explains(step: number, sign: Sign): boolean {
    const coins = this.#atStep.get(step);
    if (!coins) return false;
    // Whatever lies inside something that varies, or follows from whether the call worked, varies too.
    const isInside = (coin: string): boolean =>
      coin.startsWith("content ") && `content ${sign.delta?.at}/`.startsWith(`${coin}/`);
    const [rows] = /^content .*?\/\*\//.exec(coinOf(sign)) ?? [];
    if (rows && [...coins].filter((coin) => coin.startsWith(rows)).length >= OTHER_ROWS) return true;
    return coins.has(coinOf(sign)) || [...coins].some((coin) => !/^(content|order) /.test(coin) || isInside(coin));
  }

  /** Whether it ever did. */
  touches(tool: string, sign: Sign): boolean {
    return this.#alone.has(`${tool} ${coinOf(sign)}`);
  }

  isQuiet(tool: string): boolean {
    return !this.#tools.has(tool);
  }

  /** Whether the new version alone differed at too many steps for chance. */
  isOutdone(tool: string, sign: Sign, steps: number): boolean {
    const alone = this.#alone.get(`${tool} ${coinOf(sign)}`);
    return alone === undefined || steps >= ODDS.least + ODDS.times * alone;
  }
}
