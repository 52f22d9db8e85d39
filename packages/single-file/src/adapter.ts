// Runs in the worker, on Node or on Deno.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { type Contract, findNonJson, isRecord, type JsonSchema, type Outcome } from "@toolpact/core";
import type { Adapter } from "@toolpact/isolate";

export interface AdapterData {
  contract: Contract;
  /** The function's file and line. */
  place: string;
}

type Standard = StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>;
const standardOf = (schema: unknown): Standard | undefined =>
  (schema as Partial<StandardSchemaV1> | undefined)?.["~standard"];

const adapter: Adapter<AdapterData> = ({ default: run, schema }, { contract, place }) => {
  if (typeof run !== "function") throw new Error("Its default export is not a function once it has loaded.");
  const { input, output } = sidesOf(schema);

  async function invoke(sent: unknown): Promise<Outcome> {
    // JSON Schema can't hold a library's refinements and transforms, so the library has its say too.
    const parsed = (await standardOf(input)?.validate(sent)) ?? { value: sent };
    if (parsed.issues)
      return { kind: "invalid-input", message: `${parsed.issues.map(({ message }) => message).join("; ")}.` };
    try {
      const answer: unknown = (await (run as (input: unknown) => unknown)(parsed.value)) ?? null;
      const flaw = findNonJson(answer);
      if (!flaw) return { kind: "returned", output: answer };
      const message = `${place}: ${flaw}`;
      return { kind: "invalid-output", message, faults: [{ check: "json-output", message }] };
    } catch (error) {
      return explain(error, contract);
    }
  }

  const given = {
    ...(input !== undefined && { inputSchema: { type: "object", ...published(input, "input") } }),
    ...(output !== undefined && { outputSchema: published(output, "output") }),
  };
  return { tools: [{ contract: { ...contract, ...given }, invoke }] };
};
export default adapter;

function sidesOf(schema: unknown): { input?: unknown; output?: unknown } {
  if (!isRecord(schema) || standardOf(schema)) return { input: schema };
  const { inputSchema, outputSchema, input = inputSchema, output = outputSchema } = schema;
  return input === undefined && output === undefined ? { input: schema } : { input, output };
}

function published(schema: unknown, side: "input" | "output"): JsonSchema {
  const standard = standardOf(schema);
  if (standard?.jsonSchema) return { ...standard.jsonSchema[side]({ target: "draft-2020-12" }) };
  if (!standard && isRecord(schema)) return schema;
  throw new Error(
    `The ${side} schema that it exports must be a JSON Schema object, or come from a library that can give one, such as zod 4.`,
  );
}

function explain(error: unknown, { errors = {} }: Contract): Outcome {
  const { name, code, message = "" } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (code !== undefined && Object.hasOwn(errors, code))
    return { kind: "refused", code, message: message || String(errors[code]) };
  if (name !== "NotCapable") throw error;
  return {
    kind: "crashed",
    message: `Deno refused: ${message.replace(/run again with the --allow-(\w+) flag/, "so grant it with --deno-allow $1.")}`,
  };
}
