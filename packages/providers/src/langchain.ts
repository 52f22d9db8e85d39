import { isDeepStrictEqual } from "node:util";
import { type ToolCall, ToolMessage } from "@langchain/core/messages";
import { DynamicStructuredTool, type StructuredToolInterface, type ToolRunnableConfig } from "@langchain/core/tools";
import type { ApprovalRequest, Approver, CallContext, Decision, Result } from "@toolpact/core";
import { type Adapter, createBridge, type Tools, toText } from "./bridge.js";
import { providerFor } from "./provider-for.js";
import type { ProviderId } from "./provider-ids.js";

export interface LangChainOptions extends CallContext {
  /** Whose limits the schemas must fit. Default: `"openai"`. */
  provider?: ProviderId;
  /** LangGraph's `interrupt`. A write that needs review pauses the graph; resume it with the decision. */
  interrupt?: (request: ApprovalRequest) => Decision;
}

/** Hands tools to LangChain: `tools` for `bindTools` or an agent, and `run` for a loop of your own. */
export function forLangChain(
  tools: Tools,
  { provider = "openai", interrupt, ...defaults }: LangChainOptions = {},
): Adapter<StructuredToolInterface, ToolCall, ToolMessage> {
  const bridge = createBridge(tools, providerFor(provider).limits, defaults);

  // `interrupt` pauses by throwing, so it is called before the gate, which would take that for a refusal.
  async function ask(name: string, input: unknown): Promise<Approver | undefined> {
    const shown = interrupt && (await bridge.review(name, input));
    if (!shown) return undefined;
    const decision = interrupt(shown);
    return (request) => isDeepStrictEqual(request, shown) && decision;
  }

  async function call(name: string, input: unknown, context?: CallContext): Promise<Result<unknown>> {
    return bridge.call(name, input, { ...context, approve: context?.approve ?? (await ask(name, input)) });
  }

  return {
    tools: bridge.contracts.map(
      ({ name, description, inputSchema }) =>
        new DynamicStructuredTool({
          name,
          description,
          schema: inputSchema,
          verboseParsingErrors: true,
          async func(input, _manager, config?: ToolRunnableConfig) {
            const result = await call(name, input, { signal: config?.signal });
            return config?.toolCall ? toMessage(config.toolCall, result) : toText(result);
          },
        }),
    ),
    run: async (toolCall, context) => toMessage(toolCall, await call(toolCall.name, toolCall.args, context)),
  };
}

function toMessage({ id = "", name }: ToolCall, result: Result<unknown>): ToolMessage {
  return new ToolMessage({ tool_call_id: id, name, content: toText(result), status: result.ok ? "success" : "error" });
}
