import type { StandardSchemaV1 } from "@standard-schema/spec";
import { formatPath } from "./json.js";
import { crashed, isPending, withinLimits } from "./limits.js";
import type { Outcome } from "./tool.js";

const MAX_ISSUES = 10;
const MAX_ISSUE_LENGTH = 400;

export type Checked<Value> = { kind: "valid"; value: Value } | Outcome;

/** Stays synchronous where the schema does, which keeps a small call cheap. Never throws. */
export function validate<Value>(
  side: "input" | "output",
  schema: StandardSchemaV1<unknown, Value> | undefined,
  value: unknown,
  timeoutMs: number,
  signal?: AbortSignal,
): Checked<Value> | Promise<Checked<Value>> {
  if (!schema) return { kind: "valid", value: value as Value };
  try {
    const result = schema["~standard"].validate(value);
    if (!isPending(result)) return judge(side, result);
    return withinLimits(
      result.then((settled) => judge(side, settled)),
      timeoutMs,
      signal,
    );
  } catch (error) {
    return crashed(error);
  }
}

function judge<Value>(side: "input" | "output", result: StandardSchemaV1.Result<Value>): Checked<Value> {
  if (!result.issues) return { kind: "valid", value: result.value };
  const problems = result.issues.slice(0, MAX_ISSUES).map(({ path = [], message }) => {
    const keys = path.map((segment) => (typeof segment === "object" ? segment.key : segment));
    return `${formatPath(side, keys)}: ${message}`.slice(0, MAX_ISSUE_LENGTH).replace(/\.$/, "");
  });
  if (result.issues.length > MAX_ISSUES) problems.push(`and ${result.issues.length - MAX_ISSUES} more`);
  return { kind: `invalid-${side}`, message: `${problems.join("; ")}.` };
}
