import type { Contract, Tool } from "@toolpact/core";
import { type Analysed, analyse } from "./analyse.js";
import { interpret } from "./interpret.js";
import { Mistake } from "./mistake.js";
import { parse } from "./parse.js";

const MAX_WARNINGS = 50;

export interface GroveOptions {
  /** The file's name, for messages. */
  file?: string;
  /** Nested functions, such as `{ orders: { get_by_id({ id }) {…} } }`. */
  bindings?: object | undefined;
  /** A JSON Schema or a zod schema for each type that the file uses and doesn't declare. */
  types?: Record<string, unknown> | undefined;
}

/** The tools that a Grove file's text declares. Throws a `GroveError` at its first mistake. */
export function groveTools(source: string, options: GroveOptions = {}): { tools: Tool[]; warnings: string[] } {
  const [tools, warnings] = load(source, options, (tool) => interpret(tool, options.bindings));
  return { tools, warnings };
}

/** Their contracts alone, which need no bindings. */
export function groveContracts(
  source: string,
  options: Omit<GroveOptions, "bindings"> = {},
): { contracts: Contract[]; warnings: string[] } {
  const [contracts, warnings] = load(source, options, ({ contract }) => contract);
  return { contracts, warnings };
}

function load<Item>(
  source: string,
  { file = "grove", types }: GroveOptions,
  make: (tool: Analysed) => Item,
): [items: Item[], warnings: string[]] {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const warnings: Mistake[] = [];
  try {
    const items = analyse(parse(text), types ?? {}, warnings).map(make);
    return [items, warnings.slice(0, MAX_WARNINGS).map((warning) => warning.locate(text, file).message)];
  } catch (error) {
    throw error instanceof Mistake ? error.locate(text, file) : error;
  }
}
