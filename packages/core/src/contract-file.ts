import { findNonJson, isRecord } from "./json.js";
import { areErrors, areExamples, fromListing } from "./listing.js";
import type { Contract } from "./tool.js";

const FORMAT = 1;

/** The text of a contract file, as `toolpact snapshot` prints it and a pack's `contract.json` holds it. */
export function formatContractFile(contracts: readonly Contract[]): string {
  return `${JSON.stringify({ format: FORMAT, tools: contracts }, null, 2)}\n`;
}

/** Reads a parsed contract file, or a saved MCP `tools/list` result: whole, in its JSON-RPC reply, or only its list. */
export function parseContractFile(saved: unknown): Contract[] {
  const file = isRecord(saved) && isRecord(saved.result) ? saved.result : saved;
  const { format, tools } = isRecord(file) ? file : { format: undefined, tools: file };
  if (format !== undefined && format !== FORMAT) {
    throw new Error(
      `its format is ${JSON.stringify(format)}, and this release reads format ${FORMAT}. Upgrade toolpact to read it.`,
    );
  }
  if (!Array.isArray(tools)) {
    throw new Error('it has no "tools" list. Write one with `toolpact snapshot`, or save an MCP tools/list result.');
  }
  const flaw = findNonJson(tools, "tools");
  if (flaw) throw new Error(flaw);
  return tools.map((entry, index) =>
    isRecord(entry) && "effect" in entry ? checked(entry, index) : fromListing(entry),
  );
}

function checked(entry: Record<string, unknown>, index: number): Contract {
  const { name, description = "", effect, errors, examples } = entry;
  const demands: [boolean, string][] = [
    [typeof name === "string", "name must be text"],
    [typeof description === "string", "description must be text"],
    [effect === "read" || effect === "write", 'effect must be "read" or "write"'],
    [errors === undefined || areErrors(errors), "errors must map each code to text"],
    [examples === undefined || areExamples(examples), "examples must be a list of { input, output }"],
  ];
  const unmet = demands.find(([met]) => !met);
  if (unmet)
    throw new Error(`tools[${index}].${unmet[1]}. Correct it, or write the file again with \`toolpact snapshot\`.`);
  return { ...entry, description } as unknown as Contract;
}
