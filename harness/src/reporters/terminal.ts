import picocolors from "picocolors";
import type { Finding, Report, ToolReport } from "../report.js";
import { detailsOf, hasPassed, levelOf, type ReportOptions, summarise } from "./summary.js";
import { percent, printable, shorten } from "./text.js";

type Colours = ReturnType<typeof picocolors.createColors>;

interface Cause {
  finding: Finding;
  tool: ToolReport;
  alsoIn: ToolReport[];
}

const MAX_NAME_LENGTH = 64;
const HUES = {
  passed: "green",
  failed: "red",
  inconclusive: "yellow",
  skipped: "dim",
  error: "red",
  warning: "yellow",
  accepted: "dim",
} as const;

/** The table of tools, then findings with the errors last, where the eye lands, and one line of totals. */
export function formatTerminal(report: Report, options: ReportOptions & { colour?: boolean } = {}): string {
  const colours = picocolors.createColors(options.colour ?? false);
  const findings = (level: ReturnType<typeof levelOf>): string[] =>
    causesOf(report.tools)
      .filter(({ finding }) => levelOf(finding) === level)
      .map((cause) => formatCause(cause, options, colours));
  const sections = [
    formatTable(report.tools, colours),
    formatReasons(report.tools, colours),
    findings("accepted").join("\n"),
    ...findings("warning"),
    ...findings("error"),
    colours.bold(colours[hasPassed(report) ? "green" : "red"](summarise(report))),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

const nameOf = (tool: ToolReport): string => shorten(printable(tool.name), MAX_NAME_LENGTH);

function formatTable(tools: ToolReport[], colours: Colours): string {
  const tested = tools.filter(({ status }) => status !== "skipped");
  if (tested.length === 0) return "";
  const nameWidth = Math.max("tool".length, ...tested.map((tool) => nameOf(tool).length));
  const headings = ["calls", "succeeded", "input coverage", "output coverage"];
  const row = (name: string, cells: (string | number)[]): string =>
    [name.padEnd(nameWidth), ...cells.map((cell, at) => String(cell).padStart(headings[at]?.length ?? 0))].join("  ");
  const statusWidth = Math.max(...tested.map(({ status }) => status.length));
  const rows = tested.map((tool) => {
    const cells = [tool.calls, tool.succeeded, percent(tool.coverage.input), percent(tool.coverage.output)];
    return `${colours[HUES[tool.status]](tool.status.padEnd(statusWidth))}  ${row(nameOf(tool), cells)}`;
  });
  return [colours.dim(`${" ".repeat(statusWidth)}  ${row("tool", headings)}`), ...rows].join("\n");
}

/** Tools that share a reason share its line. */
function formatReasons(tools: ToolReport[], colours: Colours): string {
  const groups = new Map<string, string[]>();
  for (const tool of tools) {
    if (!tool.reason) continue;
    const heading = `${colours[HUES[tool.status]](`${tool.status}:`)} ${printable(tool.reason)}`;
    groups.set(heading, [...(groups.get(heading) ?? []), nameOf(tool)]);
  }
  return [...groups].map(([heading, names]) => `${heading}\n  ${names.join(", ")}`).join("\n");
}

/** A fault in code that tools share is shown once, with the first tool's input. */
function causesOf(tools: ToolReport[]): Cause[] {
  const causes = new Map<string, Cause>();
  for (const tool of tools) {
    for (const finding of tool.findings) {
      const key = JSON.stringify([finding.check, finding.id, finding.message, levelOf(finding), finding.accepted]);
      const known = causes.get(key);
      if (known) known.alsoIn.push(tool);
      else causes.set(key, { finding, tool, alsoIn: [] });
    }
  }
  return [...causes.values()];
}

function formatCause({ finding, tool, alsoIn }: Cause, options: ReportOptions, colours: Colours): string {
  const level = levelOf(finding);
  const names = [tool, ...alsoIn].map(nameOf).join(", ");
  const heading = `${colours[HUES[level]](level)} ${colours.bold(names)} ${finding.check} ${colours.dim(`(${printable(finding.id)})`)}`;
  if (finding.accepted) return `${heading}: ${printable(finding.accepted)}`;
  const details = detailsOf(finding, tool, options).map(
    ([label, text]) => `  ${colours.dim(label.padEnd(8))}  ${text}`,
  );
  return [heading, `  ${printable(finding.message)}`, ...details].join("\n");
}
