import { isRecord, type JsonSchema } from "@toolpact/core";
import type { ParameterDeclaration } from "typescript/ast";
import { type Checker, type Type, TypeFlags } from "typescript/sync";
import { type Doc, oneLine, textsOf } from "../read/doc.js";
import { at, isJavaScript, Mistake } from "../read/mistake.js";
import { typesOf, valueIn } from "./constraints.js";
import { taggedFields, withFields } from "./field-tags.js";
import { boxedOf, isOpen } from "./scalars.js";
import { TypeReader } from "./type-reader.js";
import { schemaFromUsage } from "./usage.js";

/** `{type} [input.name=default] - description`, where only the name is required. */
const PARAM_TAG =
  /^(?:\{.*?\}\s*)?(?:\[(?<bracketed>[\w$.]+)(?:\s*=\s*(?<fallback>.*?))?\]|(?<plain>[\w$.[\]]+))(?:\s+(?:- )?(?<text>.*))?$/s;

export function inferInput(
  checker: Checker,
  parameter: ParameterDeclaration,
  declared: Type,
  doc: Doc,
  warnings: string[],
): JsonSchema {
  const type = isOpen(declared) ? declared : declared.getNonNullableType();
  const fields = taggedFields(checker, parameter, type);
  const isTyped = fields.length === 0 && !isUntyped(checker, parameter, type);
  const schema = isTyped ? fromType(checker, parameter, type) : withFields(schemaFromUsage(checker, parameter), fields);
  const isTagged = fields.length > 0 && fields.length === Object.keys(schema.properties ?? {}).length;
  if (!isTyped && !isTagged) {
    const cure = isJavaScript(parameter) ? "@param {{ name: string }} input" : "input: { name: string }";
    warnings.push(
      at(parameter, `the input schema is a guess from how the input is used. Give it a type, as in ${cure}.`),
    );
  }
  for (const text of textsOf(doc, "param")) {
    const missing = describeField(schema, text);
    if (missing)
      warnings.push(
        at(
          parameter,
          `@param names ${missing}, which the input's type lacks. Correct the name, or move any tag that stands between the @param lines.`,
        ),
      );
  }
  return schema;
}

function isUntyped(checker: Checker, parameter: ParameterDeclaration, type: Type): boolean {
  if (isOpen(type) || type.flags & TypeFlags.NonPrimitive || boxedOf(type) === "object") return !type.isErrorType();
  if (parameter.type || !type.isObjectType()) return false;
  // Without an annotation, the type is only what a pattern or a default value implies.
  if (parameter.initializer) return true;
  const properties = type.getProperties();
  return (
    properties.length === 0 ||
    properties.some((property) => property.declarations.length === 0 || isOpen(checker.getTypeOfSymbol(property)))
  );
}

function fromType(checker: Checker, parameter: ParameterDeclaration, type: Type): JsonSchema {
  const schema = new TypeReader(checker, "input").read(type, parameter);
  const branches = (schema.anyOf as JsonSchema[] | undefined) ?? [schema];
  const resolved = branches.map(
    (branch) => (schema.$defs as Record<string, JsonSchema>)?.[String(branch.$ref).replace("#/$defs/", "")] ?? branch,
  );
  if (!resolved.every((branch) => typesOf(branch).join() === "object")) {
    const written = checker.typeToString(type.flags & TypeFlags.Never ? checker.getTypeAtLocation(parameter) : type);
    throw new Mistake(
      parameter,
      `the parameter is ${written}, not an object. Wrap it, as in input: { value: ${written} }.`,
    );
  }
  return { type: "object", ...(!schema.anyOf && { properties: {} }), ...schema };
}

/** Applies one `@param` tag. Returns its name if that is a field which the schema lacks. */
function describeField(schema: JsonSchema, tag: string): string | undefined {
  const { bracketed, plain, fallback, text } = PARAM_TAG.exec(tag)?.groups ?? {};
  const name = bracketed ?? plain ?? "";
  const keys = name.replaceAll("[]", "").split(".");
  // A destructured parameter's fields are often documented by their bare names.
  const field = (keys.length > 1 ? keys.slice(1) : keys).reduce<JsonSchema | undefined>(fieldOf, schema);
  if (!field) return keys.length > 1 && !schema.anyOf ? name : undefined;
  if (text) field.description ??= oneLine(text);
  if (fallback !== undefined) field.default ??= valueIn(fallback, field);
  return undefined;
}

function fieldOf(schema: JsonSchema | undefined, key: string): JsonSchema | undefined {
  const { properties } = isRecord(schema?.items) ? schema.items : (schema ?? {});
  return isRecord(properties) && Object.hasOwn(properties, key) ? (properties[key] as JsonSchema) : undefined;
}
