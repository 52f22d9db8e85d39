/** One line of the table in `docs/benchmarks.md`. */
export interface Figure {
  /** What was measured, with its unit. */
  measure: string;
  ours: string;
  /** The peer's name and its figure, from the same run. */
  peer: string;
  target: string;
  met: boolean;
}

export interface Benchmark {
  /** What `npm run bench -- <name>` selects, and the name of its file. */
  name: string;
  /** How the figures are taken, in two or three sentences. */
  method: string;
  run(): Promise<Figure[]>;
}
