import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, relative } from "node:path";
import { isRecord, type Json } from "@toolpact/core";
import type { HarnessOptions, SavedFinding, ToolReport } from "@toolpact/harness";
import { z } from "zod";
import { readJsonFile, writeUserFile } from "../files.js";
import { mask, warn } from "../output.js";
import { describeTarget } from "../targets/index.js";
import type { Target } from "../targets/kind.js";

const FOLDER = ".toolpact";
const FORMAT = 1;

/** Passed through whole: rebuilding it would lose a key named `__proto__`. */
const Input = z.custom<Json>((value) => value !== undefined);
export const Steps = z.array(
  z.object({
    tool: z.string(),
    input: Input,
    gave: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  }),
);
const Entry = z.object({
  tool: z.string(),
  check: z.string(),
  id: z.string(),
  message: z.string().optional(),
  input: Input,
  steps: Steps.optional(),
  /** The run that found it. */
  seed: z.number().optional(),
  runs: z.number().optional(),
});
type Entry = z.infer<typeof Entry>;

interface Saved {
  toReplay: SavedFinding[];
  /** Adds what a run found, and drops what it replayed and found mended. */
  update(tools: ToolReport[]): Promise<void>;
}

/** The findings that earlier runs saved for a target, in one file a target. */
export async function openSaved(target: Target, settings: HarnessOptions): Promise<Saved> {
  const { seed, runs, replayOnly, severities, signal } = settings;
  const name = mask(typeof target === "string" && existsSync(target) ? relative(".", target) : describeTarget(target));
  const file = fileFor(name);
  const entries = existsSync(file) ? await readJsonFile(file, parseSaved) : [];
  if (replayOnly && entries.length === 0) warn(`No findings are saved for ${name}. Run without --replay first.`);
  // A repeat of the run that found one will come to it anyway, and must make the same calls as before.
  const toReplay = entries.filter((entry) => replayOnly || entry.seed !== seed || entry.runs !== runs);

  async function update(tools: ToolReport[]): Promise<void> {
    const judged = new Set(
      tools.filter(({ status }) => status === "passed" || status === "failed").map((tool) => tool.name),
    );
    const wasJudged = (entry: Entry): boolean =>
      toReplay.includes(entry) && judged.has(entry.tool) && severities?.[entry.check] !== "off" && !signal?.aborted;
    const found = tools.flatMap(({ name: tool, findings }) =>
      findings.map(
        ({ check, id, message, input, steps }): Entry => ({ tool, check, id, message, input, steps, seed, runs }),
      ),
    );
    const findings = [
      ...entries.filter((entry) => !wasJudged(entry) || found.some(sameCause(entry))),
      ...found.filter((entry) => !entries.some(sameCause(entry))),
    ];
    const text = `${JSON.stringify(mask({ format: FORMAT, target: name, findings }), null, 2)}\n`;
    const saving = findings.length > 0 ? writeUserFile(file, text) : rm(file, { force: true });
    await saving.catch((error: Error) => warn(`${error.message} The findings were not saved.`));
  }
  return { toReplay, update };
}

const sameCause =
  (one: Entry) =>
  (other: Entry): boolean =>
    one.tool === other.tool && one.check === other.check && one.id === other.id;

function fileFor(name: string): string {
  const readable = name.replace(/\W+/g, "-").slice(-40).replace(/^-|-$/g, "");
  return join(FOLDER, `${readable || "here"}-${createHash("sha256").update(name).digest("hex").slice(0, 8)}.json`);
}

function parseSaved(saved: unknown): Entry[] {
  if (isRecord(saved) && Number(saved.format) > FORMAT) {
    throw new Error(`a newer release wrote it (format ${String(saved.format)}). Upgrade toolpact, or delete the file.`);
  }
  const parsed = z.object({ format: z.literal(FORMAT), findings: z.array(Entry) }).safeParse(saved);
  if (!parsed.success) throw new Error(`correct it, or delete it to start afresh.\n${z.prettifyError(parsed.error)}`);
  return parsed.data.findings;
}
