import { alwaysJson, examples, targetCommand } from "./shared.js";

export const exportCommand = targetCommand("export", () => import("../actions/export.js"))
  .description("print the tools' definitions in a model provider's dialect")
  .requiredOption("--provider <id>", "mcp, openai[-chat][-strict], anthropic[-strict] or gemini")
  .addOption(alwaysJson())
  .addHelpText("after", examples("export tools --provider anthropic"));
