import { examples, plainCommand } from "./shared.js";

export const gate = plainCommand("gate", () => import("../actions/gate.js"))
  .description("check that pending changesets cover each contract change")
  .option("--write", "add a changeset wherever the bump is too small")
  .option("--json", "print the verdicts as JSON")
  .addHelpText("after", examples("gate", "gate --write"));
