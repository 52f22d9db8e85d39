import { alwaysJson, examples, plainCommand, seedOption, wholeNumber } from "./shared.js";

export const sample = plainCommand("sample", () => import("../actions/sample.js"))
  .description("print values for a JSON Schema, one a line, edges first")
  .argument("<schema>", "a JSON Schema file")
  .option("--count <n>", "how many values", wholeNumber(0), 20)
  .addOption(seedOption())
  .option("--invalid", "print values that each break one constraint")
  .addOption(alwaysJson())
  .addHelpText("after", examples("sample schema.json --count 5"));
