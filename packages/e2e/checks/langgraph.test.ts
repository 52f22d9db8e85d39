import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";
import { defineActor } from "@toolpact/core";
import { forLangChain } from "@toolpact/providers/langchain";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { installed } from "../src/installed.js";

const load = createRequire(
  `${installed("@langchain/langgraph@1.7.5", "@langchain/openai@1.8.5", "@langchain/core@1.5.1")}/`,
);
const { Command, interrupt, MemorySaver } = load("@langchain/langgraph");
const { createReactAgent } = load("@langchain/langgraph/prebuilt");
const { ChatOpenAI } = load("@langchain/openai");

test.each([true, false])("a LangGraph agent pauses at a write, and resumes with approved: %s", async (approved) => {
  // A model that asks for one refund, and repeats what it was told.
  const server = createServer(async (request, response) => {
    const { messages, tools } = await json(request);
    const call = { id: "c", type: "function", function: { name: tools[0].function.name, arguments: '{"cents":5}' } };
    const said =
      messages.at(-1).role === "tool" ? { content: messages.at(-1).content } : { content: "", tool_calls: [call] };
    const reply = { id: `r${messages.length}`, choices: [{ index: 0, message: { role: "assistant", ...said } }] };
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const refunds = [];
  const refund = defineActor({
    name: "refund",
    description: "Refunds an order.",
    input: z.object({ cents: z.int() }),
    output: z.object({ count: z.int() }),
    preview: ({ cents }) => `Refund ${cents} cents`,
    run: (input) => ({ count: refunds.push(input) }),
  });
  const agent = createReactAgent({
    llm: new ChatOpenAI({
      model: "m",
      apiKey: "test",
      configuration: { baseURL: `http://127.0.0.1:${server.address().port}` },
    }),
    tools: forLangChain([refund], { interrupt }).tools,
    checkpointer: new MemorySaver(),
  });
  const thread = { configurable: { thread_id: "t" } };

  const paused = await agent.invoke({ messages: "Hi" }, thread);
  expect(paused.__interrupt__).toMatchObject([{ value: { tool: "refund", preview: "Refund 5 cents" } }]);
  expect(refunds).toEqual([]);
  const { messages } = await agent.invoke(new Command({ resume: { approved } }), thread);
  expect(messages.at(-1).content).toMatch(approved ? '{"count":1}' : /^approval_denied/);
  expect(refunds).toHaveLength(approved ? 1 : 0);
});
