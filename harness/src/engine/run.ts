import { masker, type Sandbox, secretsIn } from "@toolpact/core";
import { Knowledge } from "../knowledge/columns.js";
import type { HarnessOptions } from "../options.js";
import type { Exchange } from "./exchange.js";
import type { Target } from "./target.js";

const DEFAULT_RUNS = 200;
const WRITES_KEPT = 3_000;

/** Inside longer base64, as in Basic authentication, a secret has three spellings, one for each place that it can start. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const wholeGroups = (from: number): Buffer => bytes.subarray(from, bytes.length - ((bytes.length - from) % 3));
  return [bytes, ...[0, 1, 2].map(wholeGroups)].map((part) => part.toString("base64").replace(/=+$/, ""));
}

/** What all the tools of one run share. */
export class Run {
  readonly seed: number;
  readonly runs: number;
  readonly secrets: string[];
  readonly mask: <Value>(value: Value) => Value;
  readonly knowledge = new Knowledge();
  /** The tools that may be called, in the order of their listing. */
  readonly targets: Target[] = [];
  /** The latest writes that worked, oldest first. */
  readonly writes: Exchange[] = [];
  /** How much text the run has stored, which a listing may then give back. */
  written = 0;
  /** When the rate limit allows the next call. */
  nextCallAt = 0;

  constructor(
    readonly subject: Sandbox,
    readonly options: HarnessOptions,
  ) {
    this.seed = options.seed ?? Math.floor(Math.random() * 2 ** 31);
    this.runs = options.runs ?? DEFAULT_RUNS;
    const secrets = [
      ...secretsIn(process.env),
      ...(subject.secrets ?? []),
      ...subject.tools.flatMap((tool) => tool.secrets?.() ?? []),
    ].filter((secret) => secret !== undefined);
    this.secrets = [...secrets, ...secrets.flatMap(inBase64)];
    this.mask = masker(this.secrets);
  }

  recordWrite(write: Exchange): void {
    const sent = JSON.stringify(write.input).length;
    write.target.volume.stored += sent;
    this.written += write.size + sent;
    if (this.writes.push(write) > WRITES_KEPT) this.writes.shift();
  }
}
