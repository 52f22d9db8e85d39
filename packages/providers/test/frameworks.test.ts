import { createGateway, generateText, stepCountIs } from "ai";
import { expect, test } from "vitest";
import { forAiSdk } from "../src/ai-sdk.js";
import { forLangChain } from "../src/langchain.js";
import { shop } from "./support/shop.js";
import { standIn } from "./support/stand-in.js";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const done = { content: [{ type: "text", text: "Done." }], finishReason: { unified: "stop" }, usage };

async function modelThatCalls(toolName, input) {
  const content = [{ type: "tool-call", toolCallId: "c", toolName, input }];
  const { url, requests } = await standIn({ content, finishReason: { unified: "tool-calls" }, usage }, done);
  const model = createGateway({ baseURL: url, apiKey: "test" })("test/model");
  return { settings: { model, stopWhen: stepCountIs(3) }, told: () => requests[1].prompt.at(-1).content[0].output };
}

test.each([
  ["find_order", '{"id":"A-1","currency":null}', { type: "json", value: { id: "A-1", currency: "EUR" } }],
  ["find_order", '{"id":"A"}', { type: "error-text", value: expect.stringMatching(/^invalid_input/) }],
  ["find_order", '{"id":', { type: "error-text", value: expect.stringMatching(/JSON/) }],
  ["nothing", "{}", { type: "error-text", value: expect.stringMatching(/find_order, refund/) }],
])("the AI SDK answers %s(%s)", async (name, input, expected) => {
  const { settings, told } = await modelThatCalls(name, input);
  const tools = forAiSdk(shop().tools, { provider: "openai-strict" });
  expect((await generateText({ ...settings, tools, prompt: "Hi" })).text).toBe("Done.");
  expect(told()).toEqual(expected);
});

test.each([true, false])("the AI SDK's own approval decides a write: %s", async (approved) => {
  const { tools: own, refunds } = shop();
  const { settings } = await modelThatCalls("refund", '{"cents":5,"reason":null}');
  const tools = forAiSdk(own, { provider: "openai-strict" });
  const first = await generateText({ ...settings, tools, prompt: "Hi" });
  const { approvalId } = first.content.find(({ type }) => type === "tool-approval-request");
  expect(refunds).toEqual([]);
  const answer = { role: "tool", content: [{ type: "tool-approval-response", approvalId, approved }] };
  await generateText({ ...settings, tools, messages: [...first.response.messages, answer] });
  expect(refunds).toEqual(approved ? [{ cents: 5 }] : []);
});

test("a write that comes to need review after the AI SDK asked does not run", async () => {
  let asked = 0;
  const { tools, refunds } = shop({ needsReview: () => asked++ > 0 });
  const { settings, told } = await modelThatCalls("refund", '{"cents":5}');
  await generateText({ ...settings, tools: forAiSdk(tools), prompt: "Hi" });
  expect(told().value).toMatch(/^approval_denied/);
  expect(refunds).toEqual([]);
});

test("with an approver, the AI SDK doesn't stop to ask", async () => {
  const { settings, told } = await modelThatCalls("refund", '{"cents":5}');
  await generateText({ ...settings, tools: forAiSdk(shop().tools, { approve: () => true }), prompt: "Hi" });
  expect(told().value).toEqual({ refunded: 5 });
});

const toolCall = (name, args) => ({ type: "tool_call" as const, id: "c", name, args });

test("LangChain gets a ToolMessage, with its status", async () => {
  const { tools, run } = forLangChain(shop().tools);
  const [lookup, refund] = tools;
  const content = '{"id":"A-1","currency":"EUR"}';
  expect(await lookup.invoke({ id: "A-1" })).toBe(content);
  expect(await lookup.invoke(toolCall("find_order", { id: "A-1" }))).toMatchObject({
    tool_call_id: "c",
    content,
    status: "success",
  });
  expect(await refund.invoke(toolCall("refund", { cents: 5 }))).toMatchObject({
    content: expect.stringMatching(/^approval_required/),
    status: "error",
  });
  expect(await run(toolCall("nothing", {}))).toMatchObject({
    content: expect.stringMatching(/^unknown_tool/),
    status: "error",
  });
});

test("LangGraph's interrupt can pause a write, and then decide it", async () => {
  const { tools, refunds } = shop();
  const refund = (interrupt) => forLangChain(tools, { interrupt }).tools[1].invoke({ cents: 5 });
  await expect(
    refund(({ tool }) => {
      throw new Error(`Paused at ${tool}`);
    }),
  ).rejects.toThrow("Paused at refund");
  expect(await refund(() => "yes")).toMatch(/^approval_denied/);
  expect(refunds).toEqual([]);
  expect(await refund(() => ({ approved: true }))).toBe('{"refunded":5}');
});
