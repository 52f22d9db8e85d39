import { createHash } from "node:crypto";

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** The engine's own choices. Each tool has a stream of its own, so that testing one more doesn't change the others'. */
export class Random {
  #state: number;

  constructor(seed: number, stream: string) {
    this.#state = Number.parseInt(digest(`${seed} ${stream}`).slice(0, 8), 16) || 1;
  }

  /** From 0 up to 1, by xorshift. */
  next(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[Math.floor(this.next() * items.length)];
  }

  weighted<Item>(items: readonly Item[], weigh: (item: Item) => number): Item | undefined {
    let left = this.next() * items.reduce((total, item) => total + weigh(item), 0);
    return items.find((item) => {
      left -= weigh(item);
      return left < 0;
    });
  }

  /** A word that no server holds yet, and that is easy to find again in an answer. */
  marker(): string {
    return `tp${Array.from({ length: 6 }, () => this.pick([..."bcdfghjkmnpqrstvwxz"])).join("")}`;
  }
}

export const MARKER = /tp[b-df-hjkmnp-tv-xz]{6}/g;
