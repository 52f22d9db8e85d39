import type { CallContext } from "@toolpact/core";
import type {
  ChatCompletionFunctionTool,
  ChatCompletionMessageToolCall,
  ChatCompletionToolMessageParam,
} from "openai/resources/chat/completions";
import type { FunctionTool, ResponseFunctionToolCall, ResponseInputItem } from "openai/resources/responses/responses";
import { type Adapter, type AdapterOptions, type Bridge, createBridge, type Tools, toText } from "./bridge.js";
import { openai, openaiChat, openaiChatStrict, openaiStrict } from "./providers/openai.js";

/** Hands tools to OpenAI's Responses API. Throws if one can't be expressed. */
export function forOpenAI(
  tools: Tools,
  { strict, ...defaults }: AdapterOptions = {},
): Adapter<FunctionTool, ResponseFunctionToolCall, ResponseInputItem.FunctionCallOutput> {
  const provider = strict ? openaiStrict : openai;
  const bridge = createBridge(tools, provider.limits, defaults);
  return {
    tools: provider.define(bridge.contracts),
    run: async (call, context) => ({
      type: "function_call_output",
      call_id: call.call_id,
      output: await answer(bridge, call.name, call.arguments, context),
    }),
  };
}

/** Hands tools to OpenAI's Chat Completions API. Throws if one can't be expressed. */
export function forOpenAIChat(
  tools: Tools,
  { strict, ...defaults }: AdapterOptions = {},
): Adapter<ChatCompletionFunctionTool, ChatCompletionMessageToolCall, ChatCompletionToolMessageParam> {
  const provider = strict ? openaiChatStrict : openaiChat;
  const bridge = createBridge(tools, provider.limits, defaults);
  return {
    tools: provider.define(bridge.contracts),
    async run(call, context) {
      const [name, text] =
        call.type === "custom" ? [call.custom.name, call.custom.input] : [call.function.name, call.function.arguments];
      return { role: "tool", tool_call_id: call.id, content: await answer(bridge, name, text, context) };
    },
  };
}

async function answer(bridge: Bridge, name: string, text: string, context?: CallContext): Promise<string> {
  let input: unknown;
  try {
    // Some models send no text at all to a tool that takes nothing.
    input = JSON.parse(text?.trim() || "{}");
  } catch {
    const message = `The arguments are not valid JSON. Call ${name} again with one whole JSON object.`;
    const known = bridge.contracts.some((contract) => contract.name === name);
    if (known) return toText({ ok: false, error: { code: "invalid_input", message } });
  }
  return toText(await bridge.call(name, input, context));
}
