import { isExportDeclaration, type Node, type SourceFile } from "typescript/ast";
import { type Checker, type Signature, SymbolFlags, type Type, type Symbol as TypeSymbol } from "typescript/sync";
import { isOpen, membersOf } from "../infer/scalars.js";
import { Mistake } from "./mistake.js";

export const SHAPE = "export default async function run(input: { … })";

export interface Exported {
  symbol: TypeSymbol;
  type: Type;
  signature: Signature | undefined;
}

/** The values that a file exports, by name. `module.exports = …` is its default. */
export function exportsOf(checker: Checker, file: SourceFile): Map<string, Exported> {
  const module = checker.getSymbolOfSourceFile(file.fileName);
  const assigned = [...(module?.getExports().values() ?? [])].filter(({ name }) => name === "export=");
  const entries = [...assigned, ...(module ? checker.getExportsOfModule(module) : [])].flatMap(
    (listed): [string, Exported][] => {
      const symbol = listed.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(listed) : listed;
      if (!(symbol.flags & SymbolFlags.Value) && !checker.isUnknownSymbol(symbol)) return [];
      const type = checker.getTypeOfSymbol(symbol);
      return [
        [listed.name === "export=" ? "default" : listed.name, { symbol, type, signature: type.getCallSignatures()[0] }],
      ];
    },
  );
  return new Map(entries);
}

export const isTool = (type: Type): boolean => Boolean(type.getProperty("contract") && type.getProperty("invoke"));

/** Whether running the file could yield tools made with `defineTool`, by hand, or by a `sandbox()`. */
export function mayExportTools(checker: Checker, file: SourceFile, exported: Map<string, Exported>): boolean {
  const mayHoldTools = (type: Type, depth: number): boolean =>
    membersOf(type).some((member) => {
      if (isOpen(member) || member.getProperty("contract") || member.getProperty("tools")) return true;
      if (depth === 0 || !member.isObjectType() || member.getCallSignatures().length > 0) return false;
      const inner = member.getNumberIndexType() ?? member.getStringIndexType();
      const parts = inner ? [inner] : checker.getTypeOfSymbol(member.getProperties());
      return parts.some((part) => mayHoldTools(part, depth - 1));
    });
  return (
    exported.has("sandbox") ||
    Boolean(file.commonJsModuleIndicator && exported.size === 0) ||
    file.statements.some((statement) => isExportDeclaration(statement) && !statement.exportClause) ||
    [...exported].some(([name, { type }]) => name !== "schema" && mayHoldTools(type, 1))
  );
}

export function noDefaultFunction(file: SourceFile, exported: Map<string, Exported>): Mistake {
  const placeOf = (one: Exported | undefined): Node =>
    one?.symbol.valueDeclaration?.resolve() ?? file.statements.at(-1) ?? file;
  if (exported.has("default")) {
    return new Mistake(
      placeOf(exported.get("default")),
      `the default export is neither a function nor a tool. Write ${SHAPE}.`,
    );
  }
  const [name, candidate] = [...exported].find(([, { signature }]) => signature) ?? [];
  const cure = name ? `Make ${name} the default: ${SHAPE}.` : `Write ${SHAPE}.`;
  return new Mistake(placeOf(candidate), `there is no default export. ${cure}`);
}
