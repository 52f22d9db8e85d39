import { sample } from "@toolpact/generate";
import type { Benchmark, Figure } from "./benchmark.js";
import { corpus, type Schema } from "./generator/corpus.js";
import { FAKER, tunedFaker } from "./generator/faker.js";
import { COUNT, type Score, score, shareReached, whollyValid } from "./generator/score.js";
import { timeInTurns } from "./timing.js";

const ROUNDS = 5;

type Generate = (schema: Schema) => unknown[];

const ours: Generate = (schema) => sample(schema, { count: COUNT, seed: 1 });

/** Each round gets its own copy of the schemas, so set-up is paid in every one. */
function overAll(generate: Generate, schemas: () => Schema[]): () => void {
  const copies = Array.from({ length: ROUNDS }, schemas);
  return () => {
    for (const schema of copies.pop() ?? []) {
      try {
        generate(schema);
      } catch {
        // A refusal yields no valid value, which the score has counted.
      }
    }
  };
}

function wide(size: number): Schema[] {
  const kinds = [
    { type: "string" },
    { type: "integer", minimum: 1 },
    { enum: ["a", "b"] },
    { type: "array", items: { type: "number" } },
  ];
  return Array.from({ length: 5 }, () => {
    const properties = Array.from({ length: size }, (_, index) => [
      `field${index}`,
      { ...kinds[index % kinds.length] },
    ]);
    return { type: "object", properties: Object.fromEntries(properties) };
  });
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const benchmark: Benchmark = {
  name: "generator",
  method:
    `${COUNT} values for each of 434 real tools' schemas and 516 from the JSON Schema Test Suite, judged by a stock Ajv ` +
    `and by a counter of targets that shares no code with the generator. ${FAKER} 0.6.4 runs through its synchronous ` +
    `API, with one generator a schema and its depth limit raised. Times are medians of ${ROUNDS} interleaved rounds.`,
  async run(): Promise<Figure[]> {
    const peer = await tunedFaker(1, COUNT);
    const tools = (): Schema[] => corpus("tools").map(({ schema }) => schema);
    const time = await timeInTurns(ROUNDS, {
      ours: overAll(ours, tools),
      peer: overAll(peer, tools),
      oursNarrow: overAll(ours, () => wide(100)),
      oursWide: overAll(ours, () => wide(1000)),
      peerNarrow: overAll(peer, () => wide(100)),
      peerWide: overAll(peer, () => wide(1000)),
    });
    const real = [score("tools", ours), score("tools", peer)] as const;
    const suite = [score("suite", ours), score("suite", peer)] as const;
    const row = (
      measure: string,
      [own, theirs]: readonly [Score, Score],
      of: (score: Score) => number,
      least: number,
    ): Figure => {
      const show = least < 1 ? percent : String;
      return {
        measure,
        ours: show(of(own)),
        peer: `${FAKER} ${show(of(theirs))}`,
        target: show(least),
        met: of(own) >= least,
      };
    };
    const [rate, peerRate] = [(1000 * real[0].validValues) / time.ours, (1000 * real[1].validValues) / time.peer];
    const growth = time.oursWide / time.oursNarrow;
    return [
      row("Real tools: schemas with every value valid, of 434", real, whollyValid, 434),
      row("Real tools: targets reached", real, ({ targets }) => shareReached(targets), 0.99),
      row("Real tools: distinct values", real, ({ distinct }) => distinct, 0.85),
      row("Test suite: schemas with every value valid, of 516", suite, whollyValid, 505),
      {
        measure: "Real tools: valid values a second, set-up included",
        ours: `${Math.round(rate)} (${(rate / peerRate).toFixed(1)} times)`,
        peer: `${FAKER} ${Math.round(peerRate)}`,
        target: "3 times",
        met: rate >= 3 * peerRate,
      },
      {
        measure: "Time for 1,000 properties, over that for 100",
        ours: growth.toFixed(1),
        peer: `${FAKER} ${(time.peerWide / time.peerNarrow).toFixed(1)}`,
        target: "linear: 10, and at most 15",
        met: growth <= 15,
      },
    ];
  },
};
