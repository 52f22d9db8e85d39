import { type Contract, findNonJson } from "@toolpact/core";
import type { ProviderId } from "@toolpact/providers";
import { Budget, providerFor, walk } from "@toolpact/providers/limits";
import { error, type Problem, type Subject } from "./rule.js";
import { rules } from "./rules/index.js";
import { validSchema } from "./rules/valid-schema.js";

export interface Finding extends Problem {
  tool: string;
  rule: string;
}

export interface LintOptions {
  /** Also report what this provider would refuse. Default: `"mcp"`. */
  provider?: ProviderId;
}

/** Reviews definitions as they are written, however malformed. They count as the tools of one agent. */
export function lint(contracts: readonly Contract[], { provider = "mcp" }: LintOptions = {}): Finding[] {
  const { limits } = providerFor(provider);
  const request = new Budget({ ...limits.perRequest, ...limits.perRequestInPlaces }, "request");
  return contracts.flatMap((contract, index): Finding[] => {
    const tool = contract.name;
    const flaw = findNonJson(contract, "the definition");
    if (flaw) return [{ tool, rule: "valid-definition", ...error("", flaw) }];
    const input = walk(contract.inputSchema, "/inputSchema");
    const output = walk(contract.outputSchema, "/outputSchema");
    return review({ contract, limits, input, output, contracts, index, request });
  });
}

function review(subject: Subject): Finding[] {
  const findings: Finding[] = [];
  for (const { id, inspect } of rules) {
    try {
      for (const problem of inspect(subject)) findings.push({ tool: subject.contract.name, rule: id, ...problem });
    } catch (cause) {
      // A rule may be unable to read a schema that is already reported as invalid.
      if (!findings.some(({ rule }) => rule === validSchema.id)) throw cause;
    }
  }
  return findings;
}
