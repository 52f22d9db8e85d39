import type { JsonSchema } from "@toolpact/core";
import {
  getJSDocTags,
  isJSDocParameterTag,
  isJSDocTypeExpression,
  isObjectBindingPattern,
  type JSDocParameterTag,
  type ParameterDeclaration,
} from "typescript/ast";
import type { Checker, Type } from "typescript/sync";
import { isJavaScript } from "../read/mistake.js";
import { boundKey } from "./defaults.js";
import { isAbsent, isOpen, membersOf } from "./scalars.js";
import { TypeReader } from "./type-reader.js";

export interface TaggedField {
  name: string;
  schema: JsonSchema;
  optional: boolean;
}

/**
 * The fields that JSDoc types without an `@param {object} input` before them: `@param {string} input.name`, or
 * `@param {string} name` for a destructured one. People write both, and the compiler reads neither.
 */
export function taggedFields(checker: Checker, parameter: ParameterDeclaration, whole: Type): TaggedField[] {
  if (!isJavaScript(parameter)) return [];
  const { name: pattern } = parameter;
  const bound = isObjectBindingPattern(pattern) ? pattern.elements.map(boundKey) : [];
  const tags = getJSDocTags(parameter.parent).filter(isJSDocParameterTag);
  const first = tags[0]?.name.getText() ?? "";
  if (!first.includes(".") && !bound.includes(first)) return [];
  // `@param {{ query: string }} query` is the whole input, named after its field.
  const namesake = whole.isObjectType() && whole.getProperty(first);
  if (namesake && !isOpen(checker.getTypeOfSymbol(namesake))) return [];
  return tags.flatMap((tag) => {
    const path = tag.name.getText().split(".");
    const [name, ...deeper] = first.includes(".") ? path.slice(1) : path;
    const type = typeOf(checker, tag);
    if (!name || deeper.length > 0 || !type) return [];
    const schema = new TypeReader(checker, "input").read(type, parameter);
    const optional = tag.isBracketed || membersOf(type).some(isAbsent);
    // A recursive type's definitions would have to stand at the root.
    return [{ name, schema: schema.$defs ? {} : schema, optional }];
  });
}

function typeOf(checker: Checker, tag: JSDocParameterTag): Type | undefined {
  const written = tag.typeExpression;
  return written && isJSDocTypeExpression(written) ? checker.getTypeFromTypeNode(written.type) : undefined;
}

/** The guessed schema, with each tagged field in place of its guess. */
export function withFields(guessed: JsonSchema, fields: TaggedField[]): JsonSchema {
  const names = fields.map(({ name }) => name);
  const required = [
    ...((guessed.required ?? []) as string[]).filter((name) => !names.includes(name)),
    ...fields.filter(({ optional }) => !optional).map(({ name }) => name),
  ];
  const typed = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
  return {
    type: "object",
    properties: { ...(guessed.properties as object), ...typed },
    ...(required.length > 0 && { required }),
  };
}
