import { SymbolFlags, type Type, TypeFlags } from "typescript/sync";

export type Side = "input" | "output";

/** What to use in an input, and how to convert an output. */
const CURES = new Map<string, Record<Side, string>>(
  Object.entries({
    Date: { input: "Take a string with @format date-time.", output: "Convert it with toISOString()." },
    BigInt: { input: "Take a string of digits.", output: "Convert it with String()." },
    Map: { input: "Take a Record.", output: "Convert it with Object.fromEntries()." },
    Set: { input: "Take an array with @uniqueItems.", output: "Convert it with Array.from()." },
    Promise: { input: "Take its value.", output: "Await it." },
    URL: { input: "Take a string with @format uri.", output: "Return its href." },
    Buffer: { input: "Take base64 text.", output: 'Convert it with toString("base64").' },
    function: { input: "Take data only.", output: "Return data only." },
    symbol: { input: "Take a string.", output: "Return a string." },
  }),
);
const OTHER = { input: "Take plain data.", output: "Copy what you need into a plain object." };

/** Says what a type is, and the cure, if JSON can't carry it. Its members are not looked at. */
export function nonJson(type: Type, side: Side): string | undefined {
  const name = nameOf(type, side);
  if (!name) return undefined;
  const cure = CURES.get(name.replace(/^Readonly/, ""));
  return `is ${cure ? "a" : "an instance of"} ${name}, which isn't JSON. ${(cure ?? OTHER)[side]}`;
}

function nameOf(type: Type, side: Side): string | undefined {
  if (type.flags & TypeFlags.BigIntLike) return "BigInt";
  if (type.flags & TypeFlags.ESSymbolLike) return "symbol";
  if (!type.isObjectType()) return undefined;
  if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return "function";
  const symbol = type.getSymbol();
  if (!symbol) return undefined;
  // A built-in class is declared as an interface and a variable of the same name.
  const isBuiltIn = symbol.flags & SymbolFlags.Interface && symbol.flags & SymbolFlags.FunctionScopedVariable;
  // Plain data can stand in for an input's class, as long as that has no methods.
  const isClass = side === "output" && symbol.flags & SymbolFlags.Class;
  return isBuiltIn || isClass || /^Readonly(Map|Set)$/.test(symbol.name) ? symbol.name : undefined;
}
