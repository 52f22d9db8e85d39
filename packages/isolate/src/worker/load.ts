import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { isRecord, isTool, type Sandbox } from "@toolpact/core";
import type { Start } from "../protocol.js";
import { adapt, type Exports, type Held, type HeldTool } from "./held.js";
import { LoadError } from "./load-error.js";

export async function load({ file, folder, sandbox, adapter, data }: Omit<Start, "memoryMb">): Promise<Held> {
  const exports = flatten(await importAny(file, folder));
  if (adapter) return adapt((await import(adapter)).default, exports, data);
  if (!sandbox) return { tools: toolsIn(Object.values(exports), "It exports") };
  if (typeof exports.sandbox !== "function") throw new LoadError("It exports no function named sandbox.");
  const opened: Sandbox | undefined = await exports.sandbox();
  return {
    ...opened,
    tools: toolsIn(opened?.tools, "Its sandbox() returns"),
    observe: opened?.observe?.bind(opened),
    close: opened?.close?.bind(opened),
  };
}

async function importAny(file: string, folder: string): Promise<Exports> {
  if (!existsSync(file)) throw new LoadError("There is no such file.");
  const compiled = async (): Promise<Exports> => (await import("./compile.js")).importCompiled(file, folder);
  if (!/\.[cm]?js$/.test(file)) return compiled();
  return import(pathToFileURL(file).href).catch((error: NodeJS.ErrnoException) => {
    // JavaScript that imports TypeScript, or uses `export` in a CommonJS package.
    const needsCompiler =
      error?.code === "ERR_UNKNOWN_FILE_EXTENSION" || (error instanceof SyntaxError && !/JSON/.test(error.message));
    return needsCompiler ? compiled() : Promise.reject(error);
  });
}

/** CommonJS arrives with all its exports under `default`. */
function flatten(exports: Exports): Exports {
  const { default: inner } = exports;
  return isRecord(inner) && !isTool(inner) ? { ...inner, ...exports, ...("default" in inner && inner) } : exports;
}

/** A tool, or what a list, a toolset or a record by name holds. */
function membersOf(value: unknown): unknown[] {
  if (!isRecord(value) || isTool(value)) return [value].flat();
  if (Array.isArray(value.tools)) return value.tools;
  // Descriptors, so that no getter of an unrelated export runs.
  return Object.getPrototypeOf(value) === Object.prototype
    ? Object.values(Object.getOwnPropertyDescriptors(value)).map((property) => property.value)
    : [];
}

function toolsIn(value: unknown, subject: string): HeldTool[] {
  const tools = [...new Set([value].flat().flatMap(membersOf).filter(isTool))];
  if (tools.length === 0) {
    throw new LoadError(
      `${subject} no tool. Make one with defineTool or defineActor, or write a one-file tool: export default async function run(input: { … }).`,
    );
  }
  const names = tools.map((tool) => tool.contract.name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new LoadError(`${subject} two tools named ${repeated}. Rename one.`);
  return tools;
}
