import type { JsonSchema } from "@toolpact/core";
import { type Type, TypeFlags } from "typescript/sync";
import { declarationOf } from "./declared-docs.js";

const PRIMITIVES: [TypeFlags, string][] = [
  [TypeFlags.StringLike, "string"],
  [TypeFlags.NumberLike, "number"],
  [TypeFlags.BooleanLike, "boolean"],
  [TypeFlags.Null | TypeFlags.VoidLike, "null"],
];

export const primitiveOf = (type: Type): string | undefined => PRIMITIVES.find(([flags]) => type.flags & flags)?.[1];

/** Whoever writes `String` or `Object` as a type means `string` or `object`. */
export function boxedOf(type: Type): string | undefined {
  const symbol = type.getSymbol();
  const isBoxed = symbol && /^(String|Number|Boolean|Object)$/.test(symbol.name) && !declarationOf(symbol);
  return isBoxed ? symbol.name.toLowerCase() : undefined;
}

export const membersOf = (type: Type): readonly Type[] => (type.isUnionType() ? type.getTypes() : [type]);

export const isAbsent = (type: Type): boolean => Boolean(type.flags & TypeFlags.VoidLike);

export const isOpen = (type: Type): boolean => Boolean(type.flags & (TypeFlags.Any | TypeFlags.Unknown));

export function scalarSchema(type: Type): JsonSchema | undefined {
  const primitive = primitiveOf(type);
  if (!primitive) return undefined;
  if (type.isLiteralType()) return { type: primitive, enum: [type.value] };
  if (!type.isTemplateLiteralType()) return { type: primitive };
  const holes = type
    .getTypes()
    .map((hole) => (hole.flags & TypeFlags.Number ? "-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?" : "[\\s\\S]*"));
  const parts = type.texts.map((text, index) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + (holes[index] ?? ""));
  return { type: primitive, pattern: `^${parts.join("")}$` };
}

/** The plainest schema for a union: one `enum` or one list of types where that says the same as `anyOf`. */
export function unionOf(all: JsonSchema[]): JsonSchema {
  const distinct = [...new Map(all.map((schema) => [JSON.stringify(schema), schema])).values()];
  if (distinct.some((schema) => Object.keys(schema).length === 0)) return {};
  const byType = new Map<unknown, JsonSchema>();
  const others: JsonSchema[] = [];
  for (const schema of distinct) {
    if (!schema.enum) others.push(schema);
    else
      byType.set(schema.type, { type: schema.type, enum: [byType.get(schema.type)?.enum ?? [], schema.enum].flat() });
  }
  if ((byType.get("boolean")?.enum as unknown[] | undefined)?.length === 2) byType.set("boolean", { type: "boolean" });
  const branches = [...byType.values(), ...others].sort(
    (a, b) => Number(a.type === "null") - Number(b.type === "null"),
  );

  if (branches.length <= 1) return branches[0] ?? { not: {} };
  const type = branches.map((branch) => branch.type);
  if (branches.every((branch) => branch.type && Object.keys(branch).length === 1)) return { type };
  if (branches.every((branch) => branch.enum || branch.type === "null")) {
    return { type, enum: branches.flatMap((branch) => branch.enum ?? [null]) };
  }
  return { anyOf: branches };
}
