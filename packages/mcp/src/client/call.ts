import { type CallContext, type Contract, isRecord, type Outcome } from "@toolpact/core";
import { type Asker, answerElicitation } from "./approval.js";
import { SESSION_EXPIRED } from "./http.js";
import { unusable } from "./inbox.js";
import type { Link } from "./link.js";
import { paramHeaders } from "./param-headers.js";
import { judgeReply, withFaults } from "./reply.js";
import type { Session } from "./session.js";

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_ROUNDS = 10;

/** One `tools/call`, with the input as it is. The clock stands still while a server restarts. Never rejects. */
export async function callTool(link: Link, contract: Contract, input: unknown, context: CallContext): Promise<Outcome> {
  try {
    let session = await link.session();
    let outcome = await converse(session, contract, input, context);
    if (outcome === SESSION_EXPIRED) {
      session = await link.session();
      outcome = await converse(session, contract, input, context);
    }
    if (outcome.kind === "timed-out") link.checkPulse(session);
    return withFaults(outcome, session.inbox.drainFaults());
  } catch (error) {
    // The tool was never reached, so this is no finding against it.
    return {
      kind: "refused",
      code: "unavailable",
      message: `The server can't be reached. ${(error as Error).message}`,
    };
  }
}

/** Repeats the call for as long as the server wants more input first. */
async function converse(session: Session, contract: Contract, input: unknown, context: CallContext): Promise<Outcome> {
  const { signal, approve, timeoutMs = DEFAULT_TIMEOUT_MS } = context;
  const asker = { tool: contract.name, input, approve };
  const mirrored = session.stateless && session.transport.hasPerRequestStream;
  const headers = mirrored ? Object.fromEntries(paramHeaders(contract.inputSchema, input)) : undefined;
  let continuation = {};
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const params = { name: contract.name, arguments: input, ...continuation };
    const answer = await session.request("tools/call", params, { timeoutMs, signal, headers, asker });
    if (answer.kind !== "reply") return answer;
    const { result } = answer.reply;
    if (!session.stateless || !isRecord(result) || result.resultType !== "input_required") {
      return judgeReply(answer.reply, { contract, input, stateless: session.stateless });
    }
    continuation = { requestState: result.requestState, inputResponses: await respond(result.inputRequests, asker) };
  }
  return unusable("protocol", `The server still wanted more input after ${MAX_ROUNDS} rounds.`);
}

async function respond(requests: unknown, asker: Asker): Promise<object | undefined> {
  if (!isRecord(requests)) return undefined;
  const responses: [string, unknown][] = [];
  for (const [key, request] of Object.entries(requests)) {
    if (!isRecord(request) || request.method !== "elicitation/create") continue;
    responses.push([key, await answerElicitation(request.params, asker)]);
  }
  return Object.fromEntries(responses);
}
