import { examples, plainCommand } from "./shared.js";

export const gate = plainCommand("gate", () => import("../actions/gate.js"))
  .description("check that pending changesets cover each contract change")
  .addHelpText("after", examples("gate"));
