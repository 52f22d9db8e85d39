import { examples, targetCommand } from "./shared.js";

export const lint = targetCommand("lint", () => import("../actions/lint.js"))
  .description("review the tools' definitions, without calling them")
  .option("--provider <id>", "also report what this provider would refuse")
  .option("--json", "print the findings as JSON")
  .addHelpText("after", examples("lint --provider openai -- node server.js"));
