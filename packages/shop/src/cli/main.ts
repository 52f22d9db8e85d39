import { Command } from "commander";
import { importCommand } from "./import.js";
import { returnsCommand } from "./returns.js";

const FAILED = 2;

function exitOnWrongUsage(command: Command): void {
  command.exitOverride(({ exitCode }) => process.exit(exitCode && FAILED));
  command.commands.forEach(exitOnWrongUsage);
}

const program = new Command("toolpact-shop")
  .description("Looks after the shop that SHOP_DATABASE_URL names: file:shop.db or postgres://user@host/shop.")
  .addCommand(importCommand)
  .addCommand(returnsCommand);
exitOnWrongUsage(program);

await program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = FAILED;
});
