import { examples, targetCommand } from "./shared.js";

export const serve = targetCommand("serve", () => import("../actions/serve.js"))
  .description("serve the tools over MCP")
  .option("--sandbox", "use the packs' throwaway surroundings")
  .addHelpText("after", examples("serve tools --sandbox"));
