import type { FunctionCall, Part, Tool } from "@google/genai";
import type { CallContext, Result } from "@toolpact/core";
import { type Adapter, createBridge, type Tools, toText } from "./bridge.js";
import { gemini } from "./providers/gemini.js";

/** Hands tools to Gemini. Throws if one can't be expressed. */
export function forGemini(tools: Tools, defaults: CallContext = {}): Adapter<Tool, FunctionCall, Part> {
  const bridge = createBridge(tools, gemini.limits, defaults);
  return {
    tools: gemini.define(bridge.contracts),
    async run({ id, name = "", args }, context) {
      const response = toResponse(await bridge.call(name, args, context));
      return { functionResponse: { ...(id && { id }), name, response } };
    },
  };
}

function toResponse(result: Result<unknown>): Record<string, unknown> {
  const text = toText(result);
  if (!result.ok) return { error: text };
  // Gemini reads a "$ref" key as the name of an attachment, and fails the request: twentyhq/twenty#19412
  return { output: text.includes('"$ref":') ? text : result.output };
}
