import type { Finding, Report, ToolReport } from "../report.js";
import { counted, printable, printableJson, shorten } from "./text.js";

const MAX_DETAIL_LENGTH = 400;
const STATUSES: ToolReport["status"][] = ["failed", "inconclusive", "passed", "skipped"];

export interface ReportOptions {
  /** The command that repeats a finding. */
  repeat?: (finding: Finding, tool: ToolReport) => string;
}

export const isBlocking = (finding: Finding): boolean => finding.severity === "error" && !finding.accepted;

export const levelOf = (finding: Finding): "error" | "warning" | "accepted" =>
  finding.accepted ? "accepted" : finding.severity;

/** Whether all is well: something was tested, and nothing failed or stayed inconclusive. */
export function hasPassed({ tools }: Report): boolean {
  const tested = tools.filter(({ status }) => status !== "skipped");
  return tested.length > 0 && tested.every(({ status }) => status === "passed");
}

/** Such as "2 failed, 5 passed; 1 warning; 1,400 calls; seed 7". */
export function summarise({ seed, tools }: Report): string {
  const statuses = STATUSES.flatMap((status) => {
    const count = tools.filter((tool) => tool.status === status).length;
    return count > 0 ? [`${count} ${status}`] : [];
  });
  const warnings = tools.flatMap(({ findings }) => findings).filter((finding) => levelOf(finding) === "warning");
  const calls = tools.reduce((sum, tool) => sum + tool.calls, 0);
  return [
    tools.every(({ status }) => status === "skipped") && "Nothing was tested",
    statuses.join(", "),
    warnings.length > 0 && counted(warnings.length, "warning"),
    counted(calls, "call"),
    `seed ${seed}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** What every reporter says of a finding beneath its message, as labelled lines. */
export function detailsOf(finding: Finding, tool: ToolReport, { repeat }: ReportOptions): [string, string][] {
  const calls: [string, string][] = finding.steps?.map((step, index) => [
    `step ${index + 1}`,
    `${step.tool} ${printableJson(step.input)}`,
  ]) ?? [["input", printableJson(finding.input)]];
  const details: [string, string | undefined][] = [
    ...calls,
    ["expected", finding.expected],
    ["actual", finding.actual],
    ["accepted", finding.accepted],
  ];
  const shown = details.flatMap(([label, text]): [string, string][] =>
    text ? [[label, shorten(printable(text), MAX_DETAIL_LENGTH)]] : [],
  );
  return repeat ? [...shown, ["repeat", printable(repeat(finding, tool))]] : shown;
}

export function describeFinding(finding: Finding, tool: ToolReport, options: ReportOptions): string {
  const details = detailsOf(finding, tool, options).map(([label, text]) => `${label}: ${text}`);
  return [printable(finding.message), ...details].join("\n");
}
