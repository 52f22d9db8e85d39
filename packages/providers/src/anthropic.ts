import type { Tool, ToolResultBlockParam, ToolUseBlockParam } from "@anthropic-ai/sdk/resources/messages";
import { type Adapter, type AdapterOptions, createBridge, type Tools, toText } from "./bridge.js";
import { anthropic, anthropicStrict } from "./providers/anthropic.js";

/** Hands tools to Anthropic's Messages API. Throws if one can't be expressed. */
export function forAnthropic(
  tools: Tools,
  { strict, ...defaults }: AdapterOptions = {},
): Adapter<Tool, Pick<ToolUseBlockParam, "id" | "name" | "input">, ToolResultBlockParam> {
  const provider = strict ? anthropicStrict : anthropic;
  const bridge = createBridge(tools, provider.limits, defaults);
  return {
    tools: provider.define(bridge.contracts),
    async run({ id, name, input }, context) {
      const result = await bridge.call(name, input, context);
      return { type: "tool_result", tool_use_id: id, content: toText(result), ...(!result.ok && { is_error: true }) };
    },
  };
}
