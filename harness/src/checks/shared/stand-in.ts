// What a check may conclude from a call that the stand-in answered. It keeps no state, and neither filters nor sorts.
import type { Knowledge } from "../../learn/knowledge.js";
import type { Traffic } from "../../learn/traffic.js";
import { hasStrayed } from "../../read/bent.js";
import { isMadeUp, succeeded } from "../../read/requests.js";
import { runtimeErrorIn } from "../../read/runtime-errors.js";
import { hollowBlockIn, relaysFailure, wasStoodIn } from "../../read/served.js";
import type { Exchange } from "../../scenario.js";
import type { Check, Violation } from "../check.js";

/** These hold whatever the service said. */
const ALWAYS = new Set(["no-secret-leak", "clean-stdout", "protocol", "error-flag", "read-only"]);
/** These hold for any reply that the service might really give. */
const ON_TRUE_REPLIES = new Set(["no-crash", "output-schema", "json-output", "output-size", "property"]);

/** Whether a check's plans would only compare the stand-in's answers. Invalid input is still worth sending. */
export const isMoot = (check: Check, { isStoodIn }: Traffic): boolean =>
  check.judge !== undefined && !check.readsRequests && check.id !== "rejects-invalid" && isStoodIn;

/** A violation, as far as it is the tool's doing and not the stand-in's. */
export function despiteStandIn(
  check: Check,
  violation: Violation,
  exchange: Exchange,
  known: Knowledge,
): Violation | undefined {
  const { step, requests, tool, text } = exchange;
  // These two are for upstream-failure and upstream-reply to weigh.
  if (check.id === "error-flag" && relaysFailure(exchange)) return undefined;
  const isUnusual = requests.some((one) => isMadeUp(one) || (one.source === "scripted" && succeeded(one)));
  if (check.id === "protocol" && isUnusual && violation.message === hollowBlockIn(exchange)) return undefined;
  if (check.readsRequests || ALWAYS.has(check.id) || !(step.replies || wasStoodIn(exchange))) return violation;
  if (step.replies) return violation.harm === "death" && !requests.every(succeeded) ? violation : undefined;
  // The real service might have refused it.
  if (check.id === "rejects-invalid") return { ...violation, severity: "warning" };
  const isTrue = requests.every((one) => succeeded(one) && !isMadeUp(one));
  if (!isTrue || hasStrayed(exchange) || !ON_TRUE_REPLIES.has(check.id)) return undefined;
  if (check.id !== "no-crash") return violation;
  // What fails on every input is upstream-reply's to report, and what a parser chokes on may be text that we made up.
  if (!known.of(tool).reached && requests.at(-1)?.schema) return undefined;
  return runtimeErrorIn(text)?.kind === "parser" ? { ...violation, severity: "warning" } : violation;
}
