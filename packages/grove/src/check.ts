import { compile } from "@toolpact/schema";
import { evaluate } from "./evaluate.js";
import { Mistake, suggest } from "./mistake.js";
import { dotted, type Expression, type Name, type Named } from "./syntax.js";
import { INT, type RecordType, type Type } from "./types.js";

type Path = Expression & { kind: "path" };

/** The names that an expression may use. Only a call shows what an operation returns, so data has no type. */
export type Scope = ReadonlyMap<string, Type | undefined>;
/** For defaults and examples. */
export const CONSTANTS: Scope = new Map();

/** Throws unless each path in `expression` can exist, and the value can be an `expected`. `subject` names it. */
export function check(expression: Expression, scope: Scope, expected?: Type, subject = ""): void {
  const mismatch = (found: string): Mistake =>
    new Mistake(expression, `${subject} must be of type ${expected?.name}, but ${found}. Change one or the other.`);

  if (expression.kind === "path") {
    const found = typeOf(expression, scope);
    if (found && expected && !canFit(found, expected)) throw mismatch(`this is of type ${found.name}`);
    if (found?.kind === "record" && expected?.kind === "record") requireFields(expression, found.fields, expected);
  } else if (expression.kind === "object" && expected?.kind === "record") {
    checkFields(expression, scope, expected);
  } else if (expression.kind === "list" && expected?.kind === "list") {
    for (const item of expression.items) check(item, scope, expected.item, `Each item of ${expected.name}`);
  } else {
    for (const part of partsOf(expression)) check(part, scope);
    const found =
      expression.kind === "literal" ? JSON.stringify(expression.value).slice(0, 40) : ARTICLES[expression.kind];
    if (expected && !allows(expected, expression)) throw mismatch(`this is ${found}`);
  }
}

const ARTICLES = { list: "a list", object: "an object" };

export function checkDefaults({ fields }: RecordType): void {
  for (const [name, { fallback, type }] of fields) {
    if (fallback) check(fallback, CONSTANTS, type, `The default of "${name}"`);
  }
}

function checkFields(object: Expression & { kind: "object" }, scope: Scope, expected: RecordType): void {
  const { name: owner, fields } = expected;
  for (const [key, { name, value }] of object.entries) {
    const field = fields.get(key);
    if (!field) throw new Mistake(name, `${owner} has no field "${key}". ${suggest(key, fields.keys())}`);
    const meansAbsent = field.optional && scope !== CONSTANTS && value.kind === "literal" && value.value === null;
    if (!meansAbsent) check(value, scope, field.type, `"${key}"`);
  }
  requireFields(object, object.entries, expected);
}

function requireFields(object: Expression, given: Named<unknown>, { name: owner, fields }: RecordType): void {
  for (const [key, { optional, fallback, type }] of fields) {
    if (optional || fallback || given.has(key)) continue;
    throw new Mistake(
      object,
      `This misses the field "${key}" of ${owner}. Add it, or declare it as ${key}?: ${type.name}.`,
    );
  }
}

function typeOf({ root, steps }: Path, scope: Scope): Type | undefined {
  if (scope === CONSTANTS) {
    throw new Mistake(root, `Only a fixed value can stand here. For text, write "${root.text}" in double quotes.`);
  }
  if (!scope.has(root.text)) {
    const rule = "is not input, nor a data block above this.";
    throw new Mistake(root, `"${root.text}" ${rule} ${suggest(root.text, scope.keys())}`);
  }
  const owner = (index: number): string => dotted([root, ...steps.slice(0, index)]);
  return steps.reduce((type, step, index) => type && member(type, step, () => owner(index)), scope.get(root.text));
}

function member(type: Type, step: Name, owner: () => string): Type | undefined {
  const missing = (cure: string): Mistake => new Mistake(step, `${owner()} has no field "${step.text}". ${cure}`);
  if (type.kind === "record") {
    const field = type.fields.get(step.text);
    if (!field) throw missing(suggest(step.text, type.fields.keys()));
    return field.type;
  }
  if (type.kind === "list") {
    if (step.text === "length") return INT;
    if (!/^\d/.test(step.text)) throw missing("It is a list, so use an index such as [0], or .length.");
    return type.item;
  }
  if (["object", "array", undefined].includes(jsonType(type))) return undefined;
  throw missing(`It is of type ${type.name}, so remove this step.`);
}

const partsOf = (expression: Expression): Expression[] => {
  if (expression.kind === "object") return [...expression.entries.values()].map(({ value }) => value);
  return expression.kind === "list" ? expression.items : [];
};
const isFixed = (expression: Expression): boolean => expression.kind !== "path" && partsOf(expression).every(isFixed);

function allows(type: Type, expression: Expression): boolean {
  if (type.kind !== "opaque") return false;
  if (isFixed(expression)) return compile(type.schema)(evaluate(expression)).length === 0;
  return [undefined, expression.kind === "list" ? "array" : "object"].includes(jsonType(type));
}

function canFit(found: Type, expected: Type): boolean {
  if (found.kind === "list" && expected.kind === "list") return canFit(found.item, expected.item);
  const [from, to] = [jsonType(found), jsonType(expected)];
  return !from || !to || from === to || (from === "integer" && to === "number");
}

function jsonType(type: Type): string | undefined {
  if (type.kind !== "opaque") return type.kind === "list" ? "array" : "object";
  return typeof type.schema.type === "string" ? type.schema.type : undefined;
}
