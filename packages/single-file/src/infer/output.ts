import type { JsonSchema } from "@toolpact/core";
import type { Node } from "typescript/ast";
import type { Checker, Type } from "typescript/sync";
import { at, isJavaScript } from "../read/mistake.js";
import { typesOf } from "./constraints.js";
import { TypeReader } from "./type-reader.js";

/** `undefined` where the return type says nothing. */
export function inferOutput(checker: Checker, node: Node, returned: Type, warnings: string[]): JsonSchema | undefined {
  const reader = new TypeReader(checker, "output");
  const schema = reader.read(checker.getAwaitedType(returned) ?? returned, node);
  const example = "Promise<{ total: number }>";
  const cure = `State the return type, as in ${isJavaScript(node) ? `@returns {${example}}` : example}.`;
  // A function that only throws returns `never`, which no client could make sense of.
  if (schema.not) return undefined;
  if (reader.untyped.has("output")) {
    warnings.push(at(node, `the return type is any or unknown, so the tool has no output schema. ${cure}`));
    return undefined;
  }
  if (reader.untyped.size > 0) {
    const paths = [...reader.untyped].slice(0, 5).join(", ");
    warnings.push(
      at(node, `the type of ${paths} is any or unknown, so the output schema allows anything there. ${cure}`),
    );
  }
  // MCP needs a type at the root, which a union of objects lacks.
  const areObjects = Array.isArray(schema.anyOf) && schema.anyOf.every((branch) => typesOf(branch).join() === "object");
  return areObjects ? { type: "object", ...schema } : schema;
}
