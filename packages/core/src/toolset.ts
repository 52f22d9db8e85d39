import { startTrace } from "./events.js";
import { failure } from "./result.js";
import { masker, secretsIn } from "./secrets.js";
import { type CallContext, isTool, type Result, type Tool } from "./tool.js";

/** The tools of one agent. */
export interface Toolset {
  readonly tools: readonly Tool<unknown>[];
  get(name: string): Tool<unknown> | undefined;
  /** Calls a tool by name. A name that it doesn't hold is `unknown_tool`. Never throws. */
  call(name: string, input: unknown, context?: CallContext): Promise<Result<unknown>>;
}

/** `defaults` is the context of every call, such as its approver and hook. A call's own context overrides it. */
export function createToolset(tools: Iterable<Tool<unknown>>, defaults?: CallContext): Toolset {
  const byName = new Map<string, Tool<unknown>>();
  for (const tool of tools) {
    if (!isTool(tool)) throw new Error("A toolset holds tools. Make each one with defineTool or defineActor.");
    const { name } = tool.contract;
    if (byName.has(name)) throw new Error(`Two tools are named ${name}. Rename one, or leave it out.`);
    byName.set(name, tool);
  }

  async function unknownTool(name: string, input: unknown, context?: CallContext): Promise<Result<never>> {
    const mask = masker(secretsIn(globalThis.process?.env ?? {}));
    const known = [...byName.keys()].join(", ") || "none";
    const result = mask(failure("unknown_tool", `There is no tool named ${name}. The tools are: ${known}.`));
    const trace = context?.onEvent && startTrace(mask(name), input, context.onEvent, mask);
    trace?.emit({ type: "call-finished", result, durationMs: trace.elapsedMs() });
    return result;
  }

  return {
    tools: [...byName.values()],
    get: (name) => byName.get(name),
    call(name, input, own) {
      const context = defaults && own ? merge(defaults, own) : (own ?? defaults);
      return byName.get(name)?.call(input, context) ?? unknownTool(String(name).slice(0, 200), input, context);
    },
  };
}

function merge(defaults: CallContext, own: CallContext): CallContext {
  return {
    signal: own.signal ?? defaults.signal,
    timeoutMs: own.timeoutMs ?? defaults.timeoutMs,
    approve: own.approve ?? defaults.approve,
    onEvent: own.onEvent ?? defaults.onEvent,
  };
}
