import { existsSync } from "node:fs";
import { parseContractFile } from "@toolpact/core";
import { readJsonFile } from "../files.js";
import type { TargetKind } from "./kind.js";

/** Any file that no other kind claims, so that a pipe such as `<(git show …)` works too. */
export const contractFile: TargetKind = {
  matches: (target) => /\.json$/i.test(target) || existsSync(target),
  contracts: (target) => readJsonFile(target, parseContractFile),
  async open(target) {
    await readJsonFile(target, parseContractFile);
    throw new Error(`${target} holds only contracts, so there is nothing to call. Name the pack or server instead.`);
  },
};
