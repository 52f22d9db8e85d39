import { examples, plainCommand } from "./shared.js";

export const newCommand = plainCommand("new", () => import("../actions/new.js"))
  .description("scaffold a pack or a one-file tool")
  .argument("[name]", "the tool's name")
  .addHelpText("after", examples("new get-weather"));
