import { createInterface } from "node:readline";
import type { ApprovalRequest } from "@toolpact/core";
import { getEnrichedOrder } from "@toolpact/get-enriched-order";
import { lookupOrder } from "@toolpact/lookup-order";
import { processReturn } from "@toolpact/process-return";
import { forOpenAI } from "@toolpact/providers/openai";
import { openSandboxShop } from "@toolpact/shop/sandbox";
import OpenAI, { OpenAIError } from "openai";
import type { ResponseInput } from "openai/resources/responses/responses";

const MAX_TURNS = 10;
const INSTRUCTIONS =
  "You handle returns for a shop. Look up the order and the customer's history, then start the return if it is fair. Answer in two sentences.";

const message = process.argv.slice(2).join(" ");
if (!message || !process.env.OPENAI_API_KEY) {
  console.error(
    'Set OPENAI_API_KEY, and give a customer\'s message, such as: "The belt in order ORD-007 is too short."',
  );
  process.exit(2);
}

const terminal = createInterface({ input: process.stdin });
const answers = terminal[Symbol.asyncIterator]();

async function approve({ preview }: ApprovalRequest): Promise<boolean> {
  process.stderr.write(`${preview}\nApprove? [y/N] `);
  return /^y(es)?$/i.test((await answers.next()).value?.trim() ?? "");
}

// A throwaway copy of the demo shop. Each pack's default export uses the real one.
const shop = await openSandboxShop();
const packs = [lookupOrder({ shop }), getEnrichedOrder({ shop }), processReturn({ shop })];
const { tools, run } = forOpenAI(packs, { strict: true, approve });

async function converse(client: OpenAI): Promise<string> {
  const request = { model: process.env.OPENAI_MODEL ?? "gpt-5-mini", instructions: INSTRUCTIONS, tools };
  let response = await client.responses.create({ ...request, input: message });
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const input: ResponseInput = [];
    for (const item of response.output) if (item.type === "function_call") input.push(await run(item));
    if (input.length === 0) return response.output_text;
    response = await client.responses.create({ ...request, input, previous_response_id: response.id });
  }
  return `Stopped after ${MAX_TURNS} turns without an answer.`;
}

try {
  console.log(await converse(new OpenAI()));
} catch (error) {
  if (!(error instanceof OpenAIError)) throw error;
  console.error(`OpenAI could not answer: ${error.message}`);
  process.exitCode = 1;
} finally {
  terminal.close();
  await shop.close();
}
