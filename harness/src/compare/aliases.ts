import { isRecord, type Json } from "@toolpact/core";
import { identifies, wordsOf } from "../model/words.js";
import { swapped } from "../play/links.js";
import type { Exchange } from "../scenario.js";
import { mapLeaves } from "../values/leaves.js";
import { markersIn } from "../values/markers.js";
import { mapTokens, mapWords, placeIn, tokensIn, withoutClock } from "./tokens.js";
import { readAlike, viewOf } from "./view.js";

const DISTINCTIVE = 6;
/** A longer answer is a listing of what shorter ones have shown. */
const MAX_REMEMBERED = 8_000;

/** A word that the leading side made up, and the one that the following side made up in its place. */
export interface Alias {
  leader: string;
  follower: string;
  /** The tool, and the place in its answer. */
  origin: string;
  step: number;
}

/** Finds out, answer by answer, what one side calls the things that the other has named. */
export class Aliases {
  readonly all: Alias[] = [];
  readonly #long = new Map<string, string>();
  /** A short id means something only in a field that takes one. */
  readonly #short = new Map<string, string>();
  /** The long ones, the other way round. */
  readonly #taken = new Map<string, string>();
  /** Words that both sides know, and that are therefore not made up by either. */
  readonly #shared = new Set<string>();

  /** The leader's input, in the follower's words. */
  translate({ tool, input }: Exchange): Json {
    if (this.#long.size + this.#short.size === 0) return input;
    const long = (word: string): string => mapTokens(word, (token) => this.#long.get(token));
    return mapLeaves(swapped(tool, input, this.#short), (leaf) =>
      typeof leaf === "string" ? long(leaf) : typeof leaf === "number" ? Number(long(String(leaf))) || leaf : leaf,
    );
  }

  /** Learns from two answers to one step, and tells whether they agreed, but for the time and for ids that it knew. */
  learn(leader: Exchange, follower: Exchange, step: number): boolean {
    const share = (value: Json): void => {
      for (const token of tokensIn(JSON.stringify(value))) if (!this.#long.has(token)) this.#shared.add(token);
    };
    share(leader.input);
    if (readAlike(leader, follower)) {
      if (leader.size < MAX_REMEMBERED) share(viewOf(leader));
      return true;
    }
    const [ours, theirs] = [viewOf(leader), viewOf(follower)];
    if (ours.outcome !== theirs.outcome) return false;
    if (spelt(leader) === spelt(follower, this.#taken)) return true;
    let words: [Set<string>, Set<string>] | undefined;
    const note = (one: string, other: string, at: string): void => {
      if (one === other || this.#long.has(one) || this.#taken.has(other)) return;
      const isId = identifies(wordsOf(at));
      if (one.length < DISTINCTIVE) {
        if (isId && leader.tool.writes && !tokensIn(JSON.stringify(leader.input)).includes(one))
          this.#short.set(one, other);
        return;
      }
      if (this.#shared.has(one) || this.#shared.has(other) || markersIn(one).join() !== markersIn(other).join()) return;
      // A word that both answers hold has only moved.
      words ??= [new Set(tokensIn(JSON.stringify(ours))), new Set(tokensIn(JSON.stringify(theirs)))];
      if (words[0].has(other) || words[1].has(one)) return;
      this.#long.set(one, other);
      this.#taken.set(other, one);
      this.all.push({ leader: one, follower: other, origin: `${leader.tool.name} ${at}`, step });
    };
    align(ours, theirs, "", note);
    return false;
  }
}

const timeless = new WeakMap<Exchange, string>();

/** An answer as one text, without the time and with other words in the place of some. Quicker than a walk through it. */
export function spelt(exchange: Exchange, others?: ReadonlyMap<string, string>): string {
  const text = timeless.get(exchange) ?? String(withoutClock(JSON.stringify(viewOf(exchange))));
  timeless.set(exchange, text);
  return others?.size ? mapTokens(text, (token) => others.get(token)) : text;
}

/** Calls `note` with each two words that stand in the same place. */
function align(
  ours: Json | undefined,
  theirs: Json | undefined,
  at: string,
  note: (one: string, other: string, at: string) => void,
): void {
  if (ours === theirs) return;
  if (Array.isArray(ours) && Array.isArray(theirs)) {
    if (ours.length === theirs.length)
      for (const [index, item] of ours.entries()) align(item, theirs[index], `${at}/*`, note);
  } else if (isRecord(ours) && isRecord(theirs)) {
    const [own, others] = [
      Object.keys(ours).filter((key) => !(key in theirs)),
      Object.keys(theirs).filter((key) => !(key in ours)),
    ];
    for (const [key, value] of Object.entries(ours)) {
      const twin = key in theirs ? key : own.length === others.length ? others[own.indexOf(key)] : undefined;
      if (twin === undefined) continue;
      align(key, twin, `${at}/*`, note);
      align(value, theirs[twin], twin === key ? placeIn(at, key) : `${at}/*`, note);
    }
  } else if (typeof ours === typeof theirs && (typeof ours === "string" || typeof ours === "number")) {
    const [one, other] = [tokensIn(String(ours)), tokensIn(String(theirs))];
    if (one.length === other.length)
      for (const [index, token] of one.entries()) note(token, other[index] as string, at);
  }
}

/** Reads a side's answers without the time, and with other words in the place of some. */
export function inWords(others: ReadonlyMap<string, string>, folders: string[]): (value: Json) => Json {
  const change = (word: string | number): Json => {
    if (typeof word === "number") return withoutClock(Number(others.get(String(word))) || word);
    const placed = folders.reduce((text, folder) => text.replaceAll(folder, "<package>"), word);
    return withoutClock(others.size > 0 ? mapTokens(placed, (token) => others.get(token)) : placed);
  };
  return (value) => mapWords(value, change);
}
