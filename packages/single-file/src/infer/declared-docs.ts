import { isRecord, type JsonSchema } from "@toolpact/core";
import { isArrayTypeNode, isTypeReferenceNode, isUnionTypeNode, type Node } from "typescript/ast";
import { type Checker, SymbolFlags, type Symbol as TypeSymbol } from "typescript/sync";
import { docOf, oneLine } from "../read/doc.js";
import { applyDoc, valueIn } from "./constraints.js";

/** Where the user declared a symbol. The standard library's and packages' declarations don't count. */
export function declarationOf(symbol: TypeSymbol | undefined): Node | undefined {
  return symbol?.declarations
    .find(({ path }) => !/\.d\.[cm]?ts$/.test(path) || !/node_modules|bundled:/.test(path))
    ?.resolve();
}

const typeNodeOf = (declaration: Node): Node | undefined => (declaration as { type?: Node }).type;

/** Adds the JSDoc of a property, after that of the aliases which its type names. */
export function documentProperty(checker: Checker, schema: JsonSchema, property: TypeSymbol): void {
  const declaration = declarationOf(property);
  if (!declaration) return;
  documentType(checker, schema, typeNodeOf(declaration));
  const doc = docOf(declaration);
  // A property that JSDoc itself declares has no comment before it.
  doc.description ||= oneLine(checker.getDocumentationCommentOfSymbol(property)).replace(/^- /, "");
  applyDoc(schema, doc, declaration);
  // `@property {number} [size=4]`
  const fallback = /^@prop\w*\s+\{.*\}\s*\[[\w$]+\s*=\s*(.*?)\](?:\s|$)/.exec(declaration.getText())?.[1];
  if (fallback !== undefined) schema.default ??= valueIn(fallback, schema);
}

/** The checker forgets that `string` was written as `OrderId`, so an alias's JSDoc is found from the syntax. */
function documentType(checker: Checker, schema: JsonSchema, node: Node | undefined, depth = 0): void {
  if (!node || depth > 8) return;
  if (isArrayTypeNode(node) && isRecord(schema.items)) documentType(checker, schema.items, node.elementType, depth + 1);
  if (isUnionTypeNode(node)) {
    const [only, ...others] = node.types.filter((member) => !/^(null|undefined)$/.test(member.getText()));
    if (others.length === 0) documentType(checker, schema, only, depth + 1);
  }
  if (!isTypeReferenceNode(node)) return;
  const named = checker.getSymbolAtLocation(node.typeName);
  if (/^(Readonly)?Array$/.test(named?.name ?? "") && isRecord(schema.items)) {
    documentType(checker, schema.items, node.typeArguments?.[0], depth + 1);
  }
  const declaration = declarationOf(named && named.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named);
  if (!declaration) return;
  documentType(checker, schema, typeNodeOf(declaration), depth + 1);
  applyDoc(schema, docOf(declaration), declaration);
}
