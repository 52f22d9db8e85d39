import { resolve } from "node:path";
import type { Json, Sandbox, Tool } from "@toolpact/core";
import { DEFAULT_TIMEOUT_MS, remoteTool } from "./remote-tool.js";
import { Supervisor } from "./supervisor.js";

/** Runs in the worker, and makes tools of whatever a module exports. */
export type Adapter<Data = Json> = (exports: Record<string, unknown>, data: Data) => Promise<Adapted> | Adapted;
type Adapted = Partial<Omit<Sandbox, "tools">> & { tools: Pick<Tool<unknown>, "contract" | "invoke" | "call">[] };

export interface ModuleOptions {
  /** Takes the tools of the module's `sandbox()`, made anew whenever the worker restarts. */
  sandbox?: boolean;
  /** A JavaScript module whose default export is an `Adapter`. */
  adapter?: URL;
  /** The adapter's second argument. */
  data?: Json;
  /** Default: 30 s. */
  loadTimeoutMs?: number;
  /** Default: 1024. */
  memoryMb?: number;
}

/** The tools that a JavaScript or TypeScript module exports, run in a worker that can be ended. */
export async function openModule(file: string, options: ModuleOptions = {}): Promise<Sandbox> {
  const { sandbox = false, adapter, data, loadTimeoutMs = DEFAULT_TIMEOUT_MS, memoryMb = 1024 } = options;
  const supervisor = new Supervisor({
    file: resolve(file),
    sandbox,
    adapter: adapter?.href,
    data,
    loadTimeoutMs,
    memoryMb,
  });
  const { tools, observes, ...rest } = await supervisor.load();

  async function observe(): Promise<Json> {
    const outcome = await supervisor.run({ method: "observe" }, { limitMs: DEFAULT_TIMEOUT_MS });
    if (outcome.kind !== "returned") throw new Error(`The sandbox's observe() failed: ${outcome.message}`);
    return outcome.output as Json;
  }

  return {
    ...rest,
    tools: tools.map((listed) => remoteTool(supervisor, listed, rest.secrets)),
    ...(observes && { observe }),
    close: () => supervisor.close(),
  };
}
