import { stripVTControlCharacters } from "node:util";
import type { Json } from "@toolpact/core";
import type { Check, Violation } from "../checks/check.js";
import type { ToolModel } from "../model/tool.js";
import type { HarnessOptions } from "../options.js";
import type { Finding, Severity } from "../report.js";
import { digest, withoutMarkers } from "../values/markers.js";
import type { Secrets } from "./secrets.js";
import { shownRequests } from "./shown-requests.js";
import type { Verdict } from "./triage.js";

/** More causes than this under one check are most likely one cause in many disguises. */
const MAX_A_CHECK = 5;
/** How often a cause that hasn't been confirmed is looked into. */
const MAX_INQUIRIES = 2;
const MAX_MESSAGE = 300;
const MAX_DETAIL = 600;

interface Case {
  tool: ToolModel;
  check: Check;
  inquiries: Record<Severity, number>;
  finding?: Finding;
}

/** One finding for each tool, check and cause. */
export class Findings {
  readonly #cases = new Map<string, Case>();

  constructor(
    readonly options: HarnessOptions,
    readonly secrets: Secrets,
  ) {}

  isOn(check: Check): boolean {
    return this.options.severities?.[check.id] !== "off";
  }

  /** Errors first. */
  of(tool: ToolModel): Finding[] {
    const findings = [...this.#cases.values()].flatMap((one) => (one.tool === tool && one.finding) || []);
    return findings.sort((a, b) => a.severity.localeCompare(b.severity));
  }

  /** Whether a check has raised one error against a tool as often as it will be looked into. */
  suspects(tool: ToolModel, check: Check): boolean {
    return this.#under(tool, check).some(({ inquiries }) => inquiries.error >= MAX_INQUIRIES);
  }

  isConfirmed(tool: ToolModel, check: Check, { cause }: Violation): boolean {
    const confirmed = this.#cases.get(keyOf(tool, check, cause))?.finding?.confirmed;
    return confirmed !== undefined && confirmed !== "no";
  }

  /** Whether any tool has shown this cause on a fresh session. */
  isConfirmedAnywhere(check: Check, { cause }: Violation): boolean {
    return [...this.#cases].some(
      ([key, { tool, finding }]) => finding?.confirmed === "fresh" && key === keyOf(tool, check, cause),
    );
  }

  /** Whether a violation could add to the report. If so, it counts as looked into from now on. */
  admit(tool: ToolModel, check: Check, { cause, severity }: Violation): boolean {
    const known = this.#cases.get(keyOf(tool, check, cause));
    if (!this.isOn(check) || (known && (severity === "warning" || known.inquiries.error >= MAX_INQUIRIES)))
      return false;
    const alike = this.#under(tool, check).filter((one) => one !== known);
    if (alike.filter(({ inquiries }) => inquiries[severity] > 0).length >= MAX_A_CHECK) return false;
    this.#caseOf(tool, check, cause).inquiries[severity]++;
    return true;
  }

  record(check: Check, { tool, violation, steps, confirmed }: Verdict, input?: Json): void {
    const { options, secrets } = this;
    const { cause, message, expected, actual, row, ofServer, requests = [] } = violation;
    const id = digest(secrets.mask(cause)).slice(0, 6);
    const accepted = options.accepted?.find(
      (one) => (one.tool ?? tool.name) === tool.name && (one.check ?? check.id) === check.id && (one.id ?? id) === id,
    );
    const chosen = options.severities?.[check.id];
    const blamed = input ?? (ofServer ? {} : steps.findLast((step) => step.tool === tool.name)?.input) ?? null;
    const finding: Finding = {
      check: check.id,
      severity: confirmed === "no" ? "warning" : chosen && chosen !== "off" ? chosen : violation.severity,
      message:
        this.oneLine(message) +
        (confirmed === "no" ? " It did not repeat when the same calls were made again, so no input is blamed." : ""),
      input: secrets.mask(blamed),
      ...((steps.length > 1 || steps[0]?.replies) && !ofServer && { steps: secrets.mask(steps) }),
      ...(requests.length > 0 &&
        !ofServer && {
          requests: shownRequests(requests, (value) => secrets.mask(value)),
        }),
      ...(expected && { expected: this.oneLine(expected, MAX_DETAIL) }),
      ...(actual && { actual: this.oneLine(actual, MAX_DETAIL) }),
      ...(row && { row: this.oneLine(row, MAX_DETAIL) }),
      id,
      ...(confirmed && (violation.severity === "error" || confirmed === "no") && { confirmed }),
      ...(accepted && { accepted: accepted.reason }),
    };
    const own = this.#caseOf(tool, check, cause);
    // Two wordings that shrink to the same calls are one cause.
    const isTwin = (other: Finding): boolean =>
      other !== own.finding &&
      other.check === check.id &&
      other.severity === finding.severity &&
      input === undefined &&
      !check.judge &&
      callsOf(other) === callsOf(finding);
    if (
      (own.finding && (!finding.confirmed || confirmed === "no")) ||
      own.finding?.confirmed === "fresh" ||
      this.of(tool).some(isTwin)
    )
      return;
    own.finding = finding;
    options.onEvent?.({ type: "found", tool: tool.name, finding });
  }

  /** A server's text, made safe to show. It is masked before it is cut, since half a secret would get past the mask. */
  oneLine(text: string, limit = MAX_MESSAGE): string {
    const { secrets } = this;
    const line = secrets
      .mask(stripVTControlCharacters(secrets.mask(text).slice(0, 20 * limit)))
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
  }

  #under(tool: ToolModel, check: Check): Case[] {
    return [...this.#cases.values()].filter((one) => one.tool === tool && one.check === check);
  }

  #caseOf(tool: ToolModel, check: Check, cause: string): Case {
    const key = keyOf(tool, check, cause);
    const known = this.#cases.get(key) ?? { tool, check, inquiries: { error: 0, warning: 0 } };
    this.#cases.set(key, known);
    return known;
  }
}

const keyOf = ({ name }: ToolModel, { id }: Check, cause: string): string => JSON.stringify([name, id, cause]);

const callsOf = ({ steps, input }: Finding): string =>
  withoutMarkers(steps?.map((step) => [step.tool, step.input]) ?? input);
