import type { Json } from "@toolpact/core";
import { invalidValues } from "@toolpact/generate";
import type { SchemaIssue } from "@toolpact/schema";
import { send } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { leavesOf } from "../inputs/leaves.js";
import { freshen } from "../inputs/plain.js";
import { reach } from "../inputs/reach.js";
import type { Severity } from "../report.js";
import type { Check, Findings } from "./check.js";

const SHARE = 0.2;
/** A tool that checks nothing has one fault, however many fields it has. */
const MAX_FIELDS_BLAMED = 3;
/** Rules that validators commonly leave out, or that do no harm when they are not enforced. */
const LENIENT = new Set(["additionalProperties", "unevaluatedProperties", "format"]);

export const rejectsInvalid: Check = {
  id: "rejects-invalid",
  stages: ["end"],
  async *experiment(target, saved): Findings {
    const blamed = new Map<string, Severity>();
    for (const input of saved === undefined ? await invalidInputs(target) : [saved]) {
      const [issue] = target.issuesIn(input);
      if (!issue || !target.callable) continue;
      const severity = severityOf(issue, input, target);
      const cause = causeOf(issue, severity);
      if (blamed.has(cause) || [...blamed.values()].filter((one) => one === severity).length >= MAX_FIELDS_BLAMED)
        continue;
      target.inputs++;
      const { outcome, worked, text } = await send(target, input);
      if (outcome.kind !== "returned" || !worked || /^\W*(invalid|missing|validation)\b/i.test(text)) continue;
      blamed.set(cause, severity);
      const message = `It accepted input that its schema forbids: input${issue.path.replaceAll("/", ".")} ${issue.message}.`;
      yield {
        cause,
        severity,
        message,
        input,
        expected: "a refusal",
        actual: text || JSON.stringify(outcome.output, withoutBigInt),
      };
    }
  },
};

const withoutBigInt = (_: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);

/** Each breaks one rule of an input that works now, so that nothing else gives the tool a reason to refuse. */
async function invalidInputs(target: Target): Promise<Json[]> {
  if (!target.reached) return [];
  const base = (target.writes && (await reach(target, Number.POSITIVE_INFINITY))?.input) || smallestSuccess(target);
  const invalid = [...invalidValues(target.schema, { base: target.writes ? freshen(target, base) : base })];
  const weighty = ({ keyword }: { keyword: string }): number => (keyword === "type" ? 1 : LENIENT.has(keyword) ? 2 : 0);
  return invalid
    .filter(({ value }) => typeof value === "object" && value !== null && !Array.isArray(value))
    .sort((a, b) => weighty(a) - weighty(b))
    .slice(0, Math.ceil(SHARE * target.run.runs))
    .map(({ value }) => value as Json);
}

const smallestSuccess = ({ successes }: Target): Json =>
  successes.reduce((a, b) => (leavesOf(b).length < leavesOf(a).length ? b : a));

function severityOf({ keyword, path, message }: SchemaIssue, input: Json, { fields }: Target): Severity {
  if (LENIENT.has(keyword)) return "warning";
  if (keyword === "required")
    return "default" in (fields.get(`${path}/${/"(.*)"/.exec(message)?.[1]}`)?.schema ?? {}) ? "warning" : "error";
  if (keyword !== "type") return "error";
  // Many validators read "5" as 5, or null as absent, on purpose.
  const value = path
    .split("/")
    .slice(1)
    .reduce<unknown>((inner, step) => (inner as Record<string, unknown>)?.[step], input);
  const wantsText = /^must be string/.test(message);
  const convertible =
    value === null ||
    typeof value === "boolean" ||
    (typeof value === "number"
      ? wantsText || /boolean/.test(message)
      : /^(-?[\d.]+|true|false|yes|no)$/.test(String(value)));
  return convertible ? "warning" : "error";
}

function causeOf({ keyword, path }: SchemaIssue, severity: Severity): string {
  return severity === "warning" ? keyword : `/${path.split("/")[1] ?? keyword}`;
}
