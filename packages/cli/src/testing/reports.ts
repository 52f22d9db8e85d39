import type { Report } from "@toolpact/harness";
import { formatGithub, formatHtml, formatJunit, formatTerminal, type ReportOptions } from "@toolpact/harness/reporters";
import { writeUserFile } from "../files.js";
import { inColour, print, printJson } from "../output.js";
import type { TestOptions } from "./settings.js";

/** stdout comes first, so that a file which can't be written costs nothing of the run. */
export async function writeReports(
  report: Report,
  { json, junit, html }: TestOptions,
  options: ReportOptions,
): Promise<void> {
  if (json) printJson(report);
  else print(formatTerminal(report, { ...options, colour: inColour(process.stdout) }));
  // The runner reads annotations from both streams, and stdout must stay JSON.
  if (process.env.GITHUB_ACTIONS === "true")
    (json ? process.stderr : process.stdout).write(formatGithub(report, options));
  if (junit) await writeUserFile(junit, formatJunit(report, options));
  if (html) await writeUserFile(html, formatHtml(report, options));
}
