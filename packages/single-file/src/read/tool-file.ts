import { basename, extname } from "node:path";
import { type Contract, isRecord, type Json } from "@toolpact/core";
import {
  isFunctionLikeDeclaration,
  isSourceFile,
  isVariableDeclaration,
  type Node,
  type ParameterDeclaration,
  type SourceFile,
  SyntaxKind,
} from "typescript/ast";
import type { Checker, Signature } from "typescript/sync";
import { applyDefaults } from "../infer/defaults.js";
import { inferInput } from "../infer/input.js";
import { inferOutput } from "../infer/output.js";
import { toolName } from "../tool-name.js";
import { type Doc, docOf, docOfFile, hasTag, jsonIn, oneLine, textsOf } from "./doc.js";
import { type Exported, SHAPE } from "./exports.js";
import { at, lineOf, Mistake } from "./mistake.js";

const MAX_NAME_LENGTH = 64;
const NO_INPUT = { type: "object", properties: {}, additionalProperties: false };

/** What the compiler learns of a one-file tool. */
export interface ToolFile {
  contract: Contract;
  warnings: string[];
  /** The function's line. */
  line: number;
  /** Its schemas are then only known once the module has loaded. */
  exportsSchema: boolean;
}

type Declared = Node & { parameters: readonly ParameterDeclaration[] };

export function readTool(
  checker: Checker,
  file: SourceFile,
  run: Exported,
  signature: Signature,
  schema: Exported | undefined,
): ToolFile {
  const declared = signature.declaration?.resolve() as Declared | undefined;
  const statement = statementOf(run.symbol.valueDeclaration?.resolve() ?? declared ?? file);
  // With `const run: Handler = async (…) => …`, the signature is the type's, and not the function's as it is written.
  const written = initialFunction(run);
  const isOwn = declared && isFunctionLikeDeclaration(declared) && statementOf(declared) === statement;
  const node = written ?? (isOwn ? declared : statement);
  if (run.type.getCallSignatures().length > 1) {
    throw new Mistake(
      node,
      "the function has overloads, and a tool has one contract. Keep one signature, with a union.",
    );
  }
  const returned = checker.getReturnTypeOfSignature(signature);
  checkShape(node, written ?? declared, checker.getAwaitedType(returned) !== returned);

  const doc = toolDoc(file, statement);
  const warnings: string[] = [];
  const given = givenSides(schema);
  const parameter = declared?.parameters.find(({ name }) => name.getText() !== "this");
  if (!parameter && !given.input) {
    warnings.push(
      at(
        node,
        "the function has no parameter, so a model can send it nothing. If it needs input, give it one object: run(input: { … }).",
      ),
    );
  }
  const inputSchema =
    parameter && !given.input
      ? inferInput(checker, parameter, checker.getParameterType(signature, 0), doc, warnings)
      : NO_INPUT;
  if (!given.input) applyDefaults(checker, inputSchema, (written ?? declared)?.parameters[0]?.name);
  const outputSchema = inferOutput(checker, node, returned, given.output ? [] : warnings);

  const errors = textsOf(doc, "error").map((text) => errorIn(text, node));
  const examples = textsOf(doc, "example").map(jsonIn).filter(isRecord);
  const contract: Contract = {
    name: nameOf(file),
    description: doc.description,
    effect: hasTag(doc, "readonly") ? "read" : "write",
    ...(hasTag(doc, "idempotent") && { idempotent: true }),
    inputSchema,
    ...(outputSchema && { outputSchema }),
    ...(errors.length > 0 && { errors: Object.fromEntries(errors) }),
    ...(examples.length > 0 && { examples: examples.map((input) => ({ input: input as Json })) }),
  };
  return { contract, warnings, line: lineOf(node), exportsSchema: schema !== undefined };
}

function initialFunction({ symbol }: Exported): Declared | undefined {
  const declaration = symbol.valueDeclaration?.resolve();
  const value = declaration && isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return value && isFunctionLikeDeclaration(value) ? value : undefined;
}

function statementOf(node: Node): Node {
  return isSourceFile(node) || isSourceFile(node.parent) ? node : statementOf(node.parent);
}

function checkShape(node: Node, declared: Declared | undefined, returnsPromise: boolean): void {
  // A function that a wrapper returns has only a type to go by.
  const isAsync =
    isFunctionLikeDeclaration(node) && node.body
      ? node.getModifiers()?.some(({ kind }) => kind === SyntaxKind.AsyncKeyword)
      : returnsPromise;
  if (!isAsync) throw new Mistake(node, `the function is not async. Add async: ${SHAPE}.`);
  if ((node as { asteriskToken?: Node }).asteriskToken) {
    throw new Mistake(node, "the function is a generator. Remove the *, and return one value.");
  }
  const parameters = declared?.parameters.filter(({ name }) => name.getText() !== "this") ?? [];
  if (parameters.length > 1 || (node === declared && parameters[0]?.dotDotDotToken)) {
    const names = parameters.map(({ name }) => oneLine(name.getText())).join(", ");
    throw new Mistake(
      node,
      `the function has several parameters (${names}), and a tool gets only one. Make them the fields of one object.`,
    );
  }
}

/** The function's own JSDoc, then that of the statement which exports it, then the file's. */
function toolDoc(file: SourceFile, statement: Node): Doc {
  const exporting = file.statements.filter(
    (other) => other !== statement && other.kind === SyntaxKind.ExportAssignment,
  );
  const docs = [...[statement, ...exporting].map(docOf), docOfFile(file)];
  const distinct = [...new Map(docs.map((doc) => [JSON.stringify(doc), doc])).values()];
  return {
    description: distinct.find((doc) => doc.description)?.description ?? "",
    tags: distinct.flatMap((doc) => doc.tags),
  };
}

/** `schema` is the input's schema, or `{ input, output }` with either left out. */
function givenSides(schema: Exported | undefined): { input: boolean; output: boolean } {
  const has = (name: string): boolean => Boolean(schema?.type.getProperty(name));
  const output = !has("~standard") && (has("output") || has("outputSchema"));
  return { input: Boolean(schema) && (!output || has("input") || has("inputSchema")), output };
}

function errorIn(text: string, node: Node): [string, string] {
  const [, code, when] = /^([a-z][a-z\d_]*)\s+(?:- )?(\S.*)$/s.exec(text) ?? [];
  if (code && when) return [code, oneLine(when)];
  throw new Mistake(
    node,
    "@error needs a snake_case code and when it happens, as in @error not_found No order has this id.",
  );
}

function nameOf(file: SourceFile): string {
  const name = toolName(basename(file.fileName, extname(file.fileName)));
  if (name && name.length <= MAX_NAME_LENGTH) return name;
  throw new Mistake(
    file,
    `the file's name is the tool's, so it needs 1 to ${MAX_NAME_LENGTH} Latin letters or digits. Rename the file.`,
  );
}
