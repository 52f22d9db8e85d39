import type { Contract, Json, JsonSchema } from "@toolpact/core";
import { compile, SchemaError } from "@toolpact/schema";
import { CONSTANTS, check, checkDefaults } from "./check.js";
import { evaluate } from "./evaluate.js";
import { Mistake } from "./mistake.js";
import type { GroveFile, Name, ToolDeclaration } from "./syntax.js";
import { type Budget, MAX_SCHEMA_CHARACTERS, toSchema } from "./to-schema.js";
import { type RecordType, type Type, Types } from "./types.js";

/** A declaration that has passed every check that needs no bindings. */
export interface Analysed extends Pick<ToolDeclaration, "data" | "apply"> {
  contract: Contract;
  output: RecordType | undefined;
}

export function analyse(file: GroveFile, given: Record<string, unknown>, warnings: Mistake[]): Analysed[] {
  const types = new Types(file.types, given, warnings);
  const budget: Budget = { characters: MAX_SCHEMA_CHARACTERS };
  types.declared.forEach(checkDefaults);

  return [...file.tools.values()].map((tool) => {
    const { name, description, data, apply } = tool;
    const input = types.record("input", tool.input);
    const output = tool.output && types.record("output", tool.output);
    checkTool(tool, input, output);
    if (output?.fields.size && !apply && data.size === 0) {
      warnings.push(new Mistake(name, `Nothing gives ${name.text} its output. Add a data block or apply.`));
    }

    const verbs = [...data.values()].map(({ verb }) => verb);
    const errors = new Map(verbs.includes("query") ? [["not_found", "Nothing matches the input."]] : []);
    for (const [code, { when }] of tool.errors ?? []) errors.set(code, when);
    const examples = tool.examples.map((example) => ({ input: evaluate(example) as Json }));
    const contract: Contract = {
      name: name.text,
      description,
      effect: verbs.includes("invoke") ? "write" : "read",
      inputSchema: usable(toSchema(input, "input", name, budget), name),
      ...(output && { outputSchema: usable(toSchema(output, "output", name, budget), name) }),
      ...(errors.size > 0 && { errors: Object.fromEntries(errors) }),
      ...(examples.length > 0 && { examples }),
    };
    return { contract, output, data, apply };
  });
}

function checkTool({ data, apply, examples }: ToolDeclaration, input: RecordType, output?: RecordType): void {
  checkDefaults(input);
  if (output) checkDefaults(output);
  for (const example of examples) check(example, CONSTANTS, input);
  const scope = new Map<string, Type | undefined>([["input", input]]);
  for (const [name, { argument }] of data) {
    check(argument, scope);
    scope.set(name, undefined);
  }
  if (apply) check(apply, scope, output, "What apply returns");
}

function usable(schema: JsonSchema, tool: Name): JsonSchema {
  try {
    compile(schema);
    return schema;
  } catch (error) {
    throw error instanceof SchemaError ? new Mistake(tool, error.message) : error;
  }
}
