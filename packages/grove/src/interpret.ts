import { createTool, type Json, type Outcome, type Running, type Tool } from "@toolpact/core";
import { jsonSchema } from "@toolpact/schema";
import type { Analysed } from "./analyse.js";
import { evaluate, project } from "./evaluate.js";
import { findOperation } from "./operations.js";
import { dotted } from "./syntax.js";

/** Joins a declaration to its operations. The tool runs its data blocks in order, then `apply`. */
export function interpret({ contract, output, data, apply }: Analysed, bindings: unknown): Tool {
  const errors = new Map(Object.entries(contract.errors ?? {}));
  const steps = [...data].map(([name, { verb, operation, argument }]) => ({
    name,
    verb,
    argument,
    label: dotted(operation),
    perform: findOperation(operation, bindings),
  }));

  async function run(input: unknown, { signal }: Running): Promise<Outcome> {
    const scope = new Map([["input", input]]);
    let written = "";
    let last: unknown;
    const refuse = (code: string, message: string): Outcome => ({ kind: "refused", code, message: message + written });
    for (const { name, verb, argument, label, perform } of steps) {
      // A call that was given up on must not go on to write.
      signal.throwIfAborted();
      try {
        last = await perform(evaluate(argument, scope), { signal });
      } catch (error) {
        const { code, message } = Object(error);
        if (!errors.has(code)) throw error;
        return refuse(code, String(message || errors.get(code)));
      }
      if (verb === "query" && (last === undefined || last === null)) {
        return refuse("not_found", `${label} found nothing. Check the input.`);
      }
      if (verb === "invoke") written += ` ${label} had already run.`;
      scope.set(name, last);
    }
    const result = (apply ? evaluate(apply, scope) : last) ?? {};
    return { kind: "returned", output: output ? project(result, output) : result };
  }

  const writes = steps.filter(({ verb }) => verb === "invoke").map(({ label }) => label);
  return createTool({
    contract,
    input: jsonSchema(contract.inputSchema),
    output: contract.outputSchema && jsonSchema(contract.outputSchema),
    run,
    review: (input) => ({
      input: input as Json,
      preview: `Run ${contract.name}, which invokes ${writes.join(" and ")}, with ${JSON.stringify(input, null, 2)}`,
    }),
  });
}
