import { isRecord, type JsonSchema } from "@toolpact/core";
import {
  type BindingElement,
  isArrayLiteralExpression,
  isAsExpression,
  isBinaryExpression,
  isIdentifier,
  isNumericLiteral,
  isObjectBindingPattern,
  isObjectLiteralExpression,
  isPropertyAssignment,
  isStringLiteral,
  type Node,
} from "typescript/ast";
import { type Checker, TypeFlags } from "typescript/sync";

/** The value of an expression that is the same at every call, or `undefined`. */
export function constantOf(checker: Checker, node: Node): unknown {
  if (isAsExpression(node)) return constantOf(checker, node.expression);
  // A product, as in 60 * 1000, is how sizes and times are written.
  if (isBinaryExpression(node) && node.operatorToken.getText() === "*") {
    const product = Number(constantOf(checker, node.left)) * Number(constantOf(checker, node.right));
    return Number.isFinite(product) ? product : undefined;
  }
  if (isArrayLiteralExpression(node)) {
    const items = node.elements.map((element) => constantOf(checker, element));
    return items.includes(undefined) ? undefined : items;
  }
  if (isObjectLiteralExpression(node)) {
    const entries = node.properties.map((one) =>
      isPropertyAssignment(one) ? [keyOf(one.name), constantOf(checker, one.initializer)] : [undefined],
    );
    return entries.flat().includes(undefined) ? undefined : Object.fromEntries(entries);
  }
  const type = checker.getTypeAtLocation(node);
  if (type.flags & TypeFlags.Null) return null;
  return type.isLiteralType() && !type.isBigIntLiteralType() ? type.value : undefined;
}

function keyOf(name: Node | undefined): string | undefined {
  return name && (isIdentifier(name) || isStringLiteral(name) || isNumericLiteral(name)) ? name.text : undefined;
}

/** The property that an element of `{ a, b: c, ...rest }` reads. */
export const boundKey = (element: BindingElement): string | undefined =>
  element.dotDotDotToken ? undefined : keyOf(element.propertyName ?? element.name);

/** Publishes the defaults of a destructuring pattern. A field that has one may be left out. */
export function applyDefaults(checker: Checker, schema: JsonSchema, pattern: Node | undefined): void {
  for (const branch of Array.isArray(schema.anyOf) ? schema.anyOf : []) applyDefaults(checker, branch, pattern);
  if (!pattern || !isObjectBindingPattern(pattern) || !isRecord(schema.properties)) return;
  for (const element of pattern.elements) {
    const key = boundKey(element);
    const property = key !== undefined && Object.hasOwn(schema.properties, key) && schema.properties[key];
    if (!isRecord(property)) continue;
    applyDefaults(checker, property, element.name);
    if (!element.initializer) continue;
    const value = constantOf(checker, element.initializer);
    if (value !== undefined) property.default = value;
    if (Array.isArray(schema.required)) schema.required = schema.required.filter((name) => name !== key);
  }
  if (Array.isArray(schema.required) && schema.required.length === 0) delete schema.required;
}
