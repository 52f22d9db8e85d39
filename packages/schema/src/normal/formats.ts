import { fullFormats } from "ajv-formats/dist/formats.js";

type Test = (text: string) => boolean;

function testFor(format: unknown): Test | undefined {
  if (format instanceof RegExp) return (text) => format.test(text);
  if (typeof format === "function") return format as Test;
  const { type, validate } = Object(format);
  return validate && type !== "number" ? testFor(validate) : undefined;
}

/** The string formats that Ajv checks, with its own tests. */
export const stringFormats: ReadonlyMap<string, Test | undefined> = new Map(
  Object.entries(fullFormats).map(([name, format]) => [name, testFor(format)]),
);
