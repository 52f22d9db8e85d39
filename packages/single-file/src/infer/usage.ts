import type { JsonSchema } from "@toolpact/core";
import * as ast from "typescript/ast";
import type { Checker } from "typescript/sync";
import { boundKey, constantOf } from "./defaults.js";
import { Guess } from "./guess.js";
import { membersOf, primitiveOf } from "./scalars.js";

const TO_NUMBER = /^(Number(\.\w+)?|parseInt|parseFloat|isNaN|isFinite|BigInt|Math\.\w+)$/;
const NUMERIC_OPERATOR = /^([-*/%]=?|\*\*|[<>]=?)$/;
const PROTOTYPES = { string: String.prototype, array: Array.prototype, number: Number.prototype };

/** Guesses the schema of an untyped parameter from what the function does with it. */
export function schemaFromUsage(checker: Checker, parameter: ast.ParameterDeclaration): JsonSchema {
  const root = new Guess();
  root.types.add("object");
  new Usage(checker).bind(parameter.name, root);
  const { properties = {}, required } = root.toSchema();
  return { type: "object", properties, ...(required !== undefined && { required }) };
}

class Usage {
  readonly #seen = new Set<ast.Node>();

  constructor(readonly checker: Checker) {}

  /** Follows a value into the name or pattern that receives it. */
  bind(name: ast.Node | undefined, guess: Guess): void {
    if (!name || this.#seen.has(name)) return;
    this.#seen.add(name);
    if (ast.isObjectBindingPattern(name) || ast.isArrayBindingPattern(name)) {
      for (const element of name.elements) {
        if (!ast.isBindingElement(element) || element.dotDotDotToken) continue;
        const key = ast.isArrayBindingPattern(name) ? undefined : boundKey(element);
        if (key === undefined && ast.isObjectBindingPattern(name)) continue;
        const inner = key === undefined ? guess.item() : guess.property(key);
        if (element.initializer) {
          this.#fallBack(inner, element.initializer);
          inner.default = constantOf(this.checker, element.initializer);
        }
        this.bind(element.name, inner);
      }
      return;
    }
    const symbol = this.checker.getSymbolAtLocation(name);
    for (const handle of symbol
      ? this.checker.getReferencesToSymbolInFile(name.getSourceFile().fileName, symbol)
      : []) {
      const reference = handle.resolve();
      if (reference && reference !== name) this.#use(reference, guess);
    }
  }

  #use(node: ast.Node, guess: Guess): void {
    const { parent } = node;
    if (ast.isParenthesizedExpression(parent) || ast.isNonNullExpression(parent) || ast.isAsExpression(parent)) {
      this.#use(parent, guess);
    } else if (ast.isVariableDeclaration(parent)) this.bind(parent.name, guess);
    else {
      guess.uses++;
      this.#learn(node, parent, guess);
    }
  }

  #learn(node: ast.Node, parent: ast.Node, guess: Guess): void {
    if (isTested(node, parent)) {
      guess.tests++;
      guess.optional = true;
    } else if (ast.isPropertyAccessExpression(parent)) this.#member(parent, parent.name.text, guess);
    else if (ast.isElementAccessExpression(parent) && parent.expression === node) {
      const key = constantOf(this.checker, parent.argumentExpression);
      if (typeof key === "string") this.#member(parent, key, guess);
      else if (this.#typeAt(parent.argumentExpression) === "number") this.#use(parent, guess.item());
    } else if (ast.isBinaryExpression(parent)) this.#operand(node, parent, guess);
    else if (ast.isPrefixUnaryExpression(parent)) guess.types.add("number");
    else if (ast.isTemplateSpan(parent)) guess.hint ??= ["string"];
    else if (ast.isSwitchStatement(parent)) {
      const label = parent.caseBlock.clauses.find(ast.isCaseClause);
      const type = label && this.#typeAt(label.expression);
      if (type) guess.hint ??= [type];
    } else if (ast.isSpreadElement(parent)) {
      const spreadInto = parent.parent;
      if (ast.isCallExpression(spreadInto) && TO_NUMBER.test(spreadInto.expression.getText()))
        guess.item().types.add("number");
      else guess.item();
    } else if (ast.isForOfStatement(parent) && ast.isVariableDeclarationList(parent.initializer)) {
      this.bind(parent.initializer.declarations[0]?.name, guess.item());
    } else if (ast.isTypeOfExpression(parent) && ast.isBinaryExpression(parent.parent)) {
      const type = String(constantOf(this.checker, parent.parent.right));
      if (type === "undefined") guess.optional = true;
      else if (/^(string|number|boolean)$/.test(type)) guess.types.add(type);
    } else if (ast.isCallExpression(parent) || ast.isNewExpression(parent)) this.#argument(node, parent, guess);
  }

  #member(access: ast.PropertyAccessExpression | ast.ElementAccessExpression, name: string, guess: Guess): void {
    const { parent } = access;
    guess.optional ||= Boolean(access.questionDotToken);
    const call = ast.isCallExpression(parent) && parent.expression === access ? parent : undefined;
    if (!call && (name !== "length" || guess.types.has("object"))) {
      const isAssigned =
        ast.isBinaryExpression(parent) && parent.left === access && parent.operatorToken.getText() === "=";
      if (!isAssigned) this.#use(access, guess.property(name));
      return;
    }
    const owners = Object.entries(PROTOTYPES).flatMap(([type, prototype]) =>
      Object.hasOwn(prototype, name) ? [type] : [],
    );
    if (owners.length === 1) guess.types.add(owners[0] as string);
    else if (owners.length === 2) guess.hint = owners;
    const callback = call?.arguments[0];
    if (owners.includes("array") && callback && (ast.isArrowFunction(callback) || ast.isFunctionExpression(callback))) {
      this.bind(callback.parameters[name.startsWith("reduce") ? 1 : 0]?.name, guess.item());
    }
    // These give a list of the same items.
    if (call && /^(filter|slice|sort|toSorted|reverse)$/.test(name)) this.#use(call, guess);
  }

  #operand(node: ast.Node, expression: ast.BinaryExpression, guess: Guess): void {
    const operator = expression.operatorToken.getText();
    const other = expression.left === node ? expression.right : expression.left;
    const type = this.#typeAt(other);
    if (/^(\?\?|\|\|)=?$/.test(operator)) {
      if (expression.left === node) this.#fallBack(guess, other);
      this.#use(expression, guess);
    } else if (operator === "in" && expression.right === node) {
      const key = constantOf(this.checker, other);
      if (typeof key === "string") guess.property(key).optional = true;
    } else if (NUMERIC_OPERATOR.test(operator)) guess.types.add(type === "string" ? type : "number");
    else if (/^[!=]==?$/.test(operator) && type === "null") guess.optional = true;
    else if (/^([!=]==?|\+=?)$/.test(operator))
      guess.hint ??= type ? [type] : operator.startsWith("+") ? ["number", "string"] : undefined;
  }

  #argument(node: ast.Node, call: ast.CallExpression | ast.NewExpression, guess: Guess): void {
    const callee = call.expression.getText();
    const index = call.arguments?.indexOf(node as ast.Expression) ?? -1;
    const declaration = this.checker.getResolvedSignature(call).declaration;
    const local = declaration?.path === call.getSourceFile().path ? declaration.resolve() : undefined;
    if (TO_NUMBER.test(callee)) guess.types.add("number");
    else if (callee === "String") guess.hint ??= ["string"];
    else if (callee === "Boolean") guess.hint ??= ["boolean"];
    else if (callee === "Array.isArray") guess.item();
    else if (/^Object\.(keys|values|entries)$/.test(callee)) guess.types.add("object");
    else {
      const wanted = this.checker.getContextualType(node as ast.Expression);
      const types = wanted ? membersOf(wanted).map(primitiveOf) : [];
      const type = ["string", "number", "boolean"].find((candidate) => types.includes(candidate));
      if (type) guess.hint ??= [type];
      else if (local && ast.isFunctionLikeDeclaration(local)) this.bind(local.parameters[index]?.name, guess);
    }
  }

  #fallBack(guess: Guess, value: ast.Node): void {
    guess.optional = true;
    const type = ast.isArrayLiteralExpression(value) ? "array" : this.#typeAt(value);
    if (type && type !== "null") guess.types.add(type);
  }

  #typeAt(node: ast.Node): string | undefined {
    return primitiveOf(this.checker.getTypeAtLocation(node));
  }
}

function isTested(node: ast.Node, parent: ast.Node): boolean {
  if (ast.isConditionalExpression(parent)) return parent.condition === node;
  if (ast.isPrefixUnaryExpression(parent)) return parent.operator === ast.SyntaxKind.ExclamationToken;
  if (ast.isBinaryExpression(parent) && parent.operatorToken.getText() === "&&") {
    return parent.left === node || isTested(parent, parent.parent);
  }
  return ast.isIfStatement(parent);
}
