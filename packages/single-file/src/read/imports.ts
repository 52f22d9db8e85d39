import {
  isIdentifier,
  isPropertyAccessExpression,
  isStringLiteralLikeNode,
  type Node,
  NodeFlags,
  type SourceFile,
} from "typescript/ast";
import type { Checker, Program } from "typescript/sync";

const DENO_SPECIFIER = /^(https?|npm|jsr):/;

/** The user's own files that a file imports, directly or not. */
export function localImports(program: Program, file: SourceFile): SourceFile[] {
  const found = new Set([file]);
  for (const { imports } of found) {
    for (const specifier of imports) {
      if (!isStringLiteralLikeNode(specifier) || !specifier.text.startsWith(".")) continue;
      const resolved = program.getResolvedModuleFromModuleSpecifier(specifier);
      const imported = resolved && program.getSourceFile(resolved.resolvedFileName);
      if (imported) found.add(imported);
    }
  }
  return [...found].slice(1);
}

export function needsDeno(checker: Checker, file: SourceFile): boolean {
  const usesGlobal = (node: Node): boolean =>
    isIdentifier(node) ? isDenoGlobal(checker, node) : Boolean(node.forEachChild(usesGlobal));
  return (
    file.imports.some((specifier) => isStringLiteralLikeNode(specifier) && DENO_SPECIFIER.test(specifier.text)) ||
    (file.text.includes("Deno") && usesGlobal(file))
  );
}

function isDenoGlobal(checker: Checker, name: Node & { text: string }): boolean {
  const { parent } = name;
  if (name.text !== "Deno") return false;
  if (isPropertyAccessExpression(parent) && parent.name === name)
    return /\bglobalThis\b/.test(parent.expression.getText());
  if ((parent as { name?: Node }).name === name) return false;
  // A variable of the user's own has a value; `declare const Deno` has none.
  const declaration = checker.getSymbolAtLocation(name)?.valueDeclaration?.resolve();
  return !declaration || Boolean(declaration.flags & NodeFlags.Ambient);
}
