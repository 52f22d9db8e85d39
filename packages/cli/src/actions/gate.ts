import { join, relative } from "node:path";
import { checkRelease, type PackVerdict, writeChangesets } from "@toolpact/compat/gate";
import { type Contract, isRecord } from "@toolpact/core";
import { printable } from "@toolpact/harness/reporters";
import { formatChange } from "../changes.js";
import { readJsonFile } from "../files.js";
import { colours, note, print, printJson, warn } from "../output.js";
import { readContracts } from "../targets/index.js";

export async function run(_operands: string[], { write, json }: { write?: boolean; json?: boolean }): Promise<number> {
  if (write) for (const file of writeChangesets(await checkRelease())) note(`Wrote ${relative(".", file)}`);
  const report = await checkRelease({ load: liveContracts });
  if (json) printJson(report);
  else print(report.packs.flatMap(describe).join("\n"));
  return report.passed ? 0 : 1;
}

/** Only a pack is loaded: importing a package of another kind might start its server. */
async function liveContracts(folder: string): Promise<Contract[] | undefined> {
  try {
    if (await readJsonFile(join(folder, "package.json"), usesCore)) return await readContracts([folder], {});
    throw new Error("it isn't a pack. Refresh it with `toolpact snapshot` before the gate runs.");
  } catch (error) {
    const file = relative(".", join(folder, "contract.json"));
    warn(`${file} was not checked against the package's code: ${(error as Error).message}`);
    return undefined;
  }
}

function usesCore(manifest: unknown): boolean {
  return isRecord(manifest) && Object.values(manifest).some((field) => isRecord(field) && "@toolpact/core" in field);
}

function describe(pack: PackVerdict): string[] {
  const { name, folder, changes, stale, passed } = pack;
  const lines = [
    `${passed ? colours.green("pass") : colours.red("FAIL")} ${printable(`${name}: ${summary(pack)}`)}`,
    ...changes.map(formatChange),
  ];
  if (stale.length === 0) return lines;
  const cure = `Build the pack, then run: toolpact snapshot ${folder} > ${folder}/contract.json`;
  return [
    ...lines,
    `  contract.json is stale: the code differs as below. ${printable(cure)}`,
    ...stale.map(formatChange),
  ];
}

function summary({ tag, bump, needed, planned, covered }: PackVerdict): string {
  if (!tag) return "no release tag holds its contract, so it is a new pack.";
  if (bump === "none") return `no change since ${tag}.`;
  const need = `${bump} change since ${tag} needs a ${needed} release${needed === bump ? "" : " before 1.0.0"}`;
  if (covered) return `${need}, and gets a ${planned}.`;
  const asked = planned === "none" ? "no changeset asks for one" : `its next version is only a ${planned}`;
  return `${need}, but ${asked}. Undo the change, or run: toolpact gate --write`;
}
