import { alwaysJson, examples, targetCommand } from "./shared.js";

export const snapshot = targetCommand("snapshot", () => import("../actions/snapshot.js"))
  .description("print the tools' contracts as a contract file")
  .addOption(alwaysJson())
  .addHelpText("after", examples("snapshot tools/lookup-order", "snapshot -- node server.js > contract.json"));
