import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import { type ApprovalRequest, type Decision, isRecord, masker, secretsIn } from "@toolpact/core";
import { printable } from "../text.js";

/** A form without fields, so that the client's own Accept button is the approval. The preview is never cut short. */
export function questionFor({ preview }: ApprovalRequest): ElicitRequestFormParams {
  const message = printable(masker(secretsIn(process.env))(preview), Number.POSITIVE_INFINITY);
  return { mode: "form", message, requestedSchema: { type: "object", properties: {} } };
}

export function decisionIn(answer: unknown): Decision {
  const action = isRecord(answer) ? answer.action : undefined;
  if (action === "accept") return true;
  return { approved: false, reason: action === "decline" ? "The user declined." : "The user did not answer." };
}

/** An empty `elicitation` capability means forms, as it did before there was another mode. */
export function canAsk(capabilities: unknown): boolean {
  const modes = isRecord(capabilities) ? capabilities.elicitation : undefined;
  return isRecord(modes) && ("form" in modes || !("url" in modes));
}
