import { examples, targetCommand } from "./shared.js";

export const lint = targetCommand("lint", () => import("../actions/lint.js"))
  .description("review the tools' definitions, without calling them")
  .option(
    "--provider <id>",
    "also report what it would refuse: mcp, openai[-strict], anthropic[-strict] or gemini",
    "mcp",
  )
  .option("--json", "print the findings as JSON")
  .addHelpText("after", examples("lint --provider openai -- node server.js"));
