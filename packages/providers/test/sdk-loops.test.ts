import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { createToolset, defineTool } from "@toolpact/core";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { forAnthropic } from "../src/anthropic.js";
import { forGemini } from "../src/gemini.js";
import { forOpenAI, forOpenAIChat } from "../src/openai.js";
import { shop } from "./support/shop.js";
import { standIn } from "./support/stand-in.js";

// Each has the real SDK ask twice, and returns the results that the stand-in got in the second request.
const loops = {
  async responses(tools, options, calls) {
    const output = calls.map(([name, input], at) => ({
      type: "function_call",
      call_id: `c${at}`,
      name,
      arguments: JSON.stringify(input),
    }));
    const { url, requests } = await standIn({ output }, { output: [] });
    const client = new OpenAI({ baseURL: url, apiKey: "test" });
    const adapter = forOpenAI(tools, options);
    const reply = await client.responses.create({ model: "m", input: "Hi", tools: adapter.tools });
    const input = await Promise.all(reply.output.map((call) => adapter.run(call)));
    await client.responses.create({ model: "m", input, tools: adapter.tools });
    expect(requests[0].tools[0]).toMatchObject({
      type: "function",
      name: "find_order",
      strict: Boolean(options.strict),
    });
    return requests[1].input.map((item) => ({ id: item.call_id, text: item.output }));
  },
  async chat(tools, options, calls) {
    const tool_calls = calls.map(([name, input], at) => ({
      type: "function",
      id: `c${at}`,
      function: { name, arguments: JSON.stringify(input) },
    }));
    const { url, requests } = await standIn({ choices: [{ message: { tool_calls } }] }, { choices: [] });
    const { completions } = new OpenAI({ baseURL: url, apiKey: "test" }).chat;
    const adapter = forOpenAIChat(tools, options);
    const reply = await completions.create({ model: "m", messages: [], tools: adapter.tools });
    const messages = await Promise.all(reply.choices[0].message.tool_calls.map((call) => adapter.run(call)));
    await completions.create({ model: "m", messages, tools: adapter.tools });
    expect(requests[0].tools[0].function).toMatchObject({ name: "find_order", strict: Boolean(options.strict) });
    return requests[1].messages.map((message) => ({ id: message.tool_call_id, text: message.content }));
  },
  async anthropic(tools, options, calls) {
    const content = calls.map(([name, input], at) => ({ type: "tool_use", id: `c${at}`, name, input }));
    const { url, requests } = await standIn({ content }, { content: [] });
    const { messages } = new Anthropic({ baseURL: url, apiKey: "test" });
    const adapter = forAnthropic(tools, options);
    const request = { model: "m", max_tokens: 100, tools: adapter.tools };
    const reply = await messages.create({ ...request, messages: [] });
    const results = await Promise.all(reply.content.map((call) => adapter.run(call)));
    await messages.create({ ...request, messages: [{ role: "user", content: results }] });
    expect(requests[0].tools[0].strict).toBe(options.strict || undefined);
    return requests[1].messages[0].content.map((block) => {
      expect(block.is_error).toBe(block.content.startsWith("{") ? undefined : true);
      return { id: block.tool_use_id, text: block.content };
    });
  },
  async gemini(tools, { approve }, calls) {
    const parts = calls.map(([name, args], at) => ({ functionCall: { id: `c${at}`, name, args } }));
    const { url, requests } = await standIn({ candidates: [{ content: { role: "model", parts } }] }, {});
    const client = new GoogleGenAI({ apiKey: "test", vertexai: false, httpOptions: { baseUrl: url } });
    const adapter = forGemini(tools, { approve });
    const chat = client.chats.create({ model: "m", config: { tools: adapter.tools } });
    const reply = await chat.sendMessage({ message: "Hi" });
    await chat.sendMessage({ message: await Promise.all(reply.functionCalls.map((call) => adapter.run(call))) });
    expect(requests[0].tools[0].functionDeclarations[0].parametersJsonSchema.required).toEqual(["id"]);
    return requests[1].contents.at(-1).parts.map(({ functionResponse: { id, response } }) => ({
      id,
      text: response.error ?? JSON.stringify(response.output),
    }));
  },
};

describe.each([
  ["responses", false],
  ["responses", true],
  ["chat", false],
  ["chat", true],
  ["anthropic", false],
  ["anthropic", true],
  ["gemini", false],
])("%s, strict: %s", (name, strict) => {
  test("answers every call, and runs only the approved write", async () => {
    const { tools, refunds } = shop();
    const absent = strict && name !== "anthropic" ? null : undefined;
    const approve = ({ input }) => input.cents < 100;
    const results = await loops[name](tools, { strict, approve }, [
      ["find_order", { id: "A-1", currency: absent }],
      ["find_order", { id: "A", currency: "EUR" }],
      ["refund", { cents: 50, reason: absent }],
      ["refund", { cents: 400, reason: "Late" }],
      ["refund", { cents: 501, reason: "Late" }],
      ["constructor", {}],
    ]);
    expect(results).toEqual([
      { id: "c0", text: '{"id":"A-1","currency":"EUR"}' },
      { id: "c1", text: expect.stringMatching(/^invalid_input: input\.id/) },
      { id: "c2", text: '{"refunded":50}' },
      { id: "c3", text: expect.stringMatching(/^approval_denied/) },
      { id: "c4", text: expect.stringMatching(/^invalid_input: input\.cents/) },
      { id: "c5", text: expect.stringMatching(/^unknown_tool: .*find_order, refund/) },
    ]);
    expect(refunds).toEqual([{ cents: 50 }]);
  });
});

const call = (name, text) => ({ type: "function_call" as const, call_id: "c", name, arguments: text });

test.each([
  ['{"id": "A-', /^invalid_input: The arguments are not valid JSON/],
  ["", /^invalid_input: input\.id/],
  ["[1]", /^invalid_input/],
  [`{"id":${"[".repeat(5000)}${"]".repeat(5000)}}`, /^invalid_input/],
])("arguments that can't be used go back to the model (%#)", async (text, expected) => {
  const { output } = await forOpenAI(shop().tools, { strict: true }).run(call("find_order", text));
  expect(output).toMatch(expected);
});

test("a write needs an approver: the call's, the adapter's or the toolset's", async () => {
  const { tools } = shop();
  const refund = call("refund", '{"cents":1}');
  expect((await forOpenAI(tools).run(refund)).output).toMatch(/^approval_required/);
  const toolset = createToolset(tools, { approve: () => true });
  expect((await forOpenAI(toolset).run(refund)).output).toBe('{"refunded":1}');
  expect((await forOpenAI(toolset, { approve: () => false }).run(refund, { approve: undefined })).output).toMatch(
    /^approval_denied/,
  );
  expect((await forOpenAI(tools, { approve: () => false }).run(refund, { approve: () => true })).output).toBe(
    '{"refunded":1}',
  );
});

const echo = defineTool({
  name: "echo",
  description: "Echoes.",
  input: z.object({ tags: z.record(z.string(), z.string()) }),
  output: z.record(z.string(), z.string()),
  run: ({ tags }) => tags,
});

test("an adapter refuses, by name, a tool that the mode can't express", () => {
  expect(() => forAnthropic([echo], { strict: true })).toThrow(/echo at \/inputSchema\/properties\/tags: .*free-form/);
});

test("Gemini gets an output that holds $ref as text", async () => {
  const { functionResponse } = await forGemini([echo]).run({ name: "echo", args: { tags: { $ref: "#/a" } } });
  expect(functionResponse).toEqual({ name: "echo", response: { output: '{"$ref":"#/a"}' } });
});
