import type { Family, Specimen } from "../specimen.js";
import { calendar } from "./calendar.js";
import { lookalikes } from "./lookalikes.js";
import { numbers } from "./numbers.js";
import { promises } from "./promises.js";
import { rows } from "./rows.js";
import { runtimes } from "./runtimes.js";
import { shapes } from "./shapes.js";
import { state } from "./state.js";
import { text } from "./text.js";
import { transport } from "./transport.js";

const FAMILIES: Record<string, Family> = {
  numbers,
  shapes,
  text,
  calendar,
  runtimes,
  rows,
  state,
  promises,
  transport,
  lookalikes,
};

/** The tools of the named families, or of all. */
export function collection(broken: boolean, families: string[] = []): Specimen[] {
  return Object.entries(FAMILIES).flatMap(([name, family]) =>
    families.length === 0 || families.includes(name) ? family(broken) : [],
  );
}
