import type { JsonSchema } from "@toolpact/core";
import { isPropertyAssignment, type Node } from "typescript/ast";
import {
  type Checker,
  ElementFlags,
  SymbolFlags,
  type TupleTypeReference,
  type Type,
  TypeFlags,
} from "typescript/sync";
import { isJavaScript, Mistake } from "../read/mistake.js";
import { declarationOf, documentProperty } from "./declared-docs.js";
import { nonJson, type Side } from "./non-json.js";
import { boxedOf, isAbsent, isOpen, membersOf, primitiveOf, scalarSchema, unionOf } from "./scalars.js";

const MAX_DEPTH = 100;
const MAX_TYPES = 20_000;

/** Where a type stands: in the value, and in the source. */
interface Place {
  path: string;
  node: Node;
  depth: number;
}

const within = ({ path, node, depth }: Place, step: string, declared = node): Place => ({
  path: path + step,
  node: declared,
  depth: depth + 1,
});

/** In JavaScript, `{ error: null }` may be given any value later, and nothing tells the checker. */
const isPlaceholder = (type: Type, declaration: Node | undefined): boolean =>
  Boolean(type.flags & TypeFlags.Null && declaration && isPropertyAssignment(declaration) && isJavaScript(declaration));

/** Turns one of the checker's types into JSON Schema. */
export class TypeReader {
  /** The paths whose type is `any` or `unknown`. */
  readonly untyped = new Set<string>();
  readonly #reading = new Set<number>();
  /** The names of the recursive types, which are the only ones that aren't written in place. */
  readonly #names = new Map<number, string>();
  readonly #definitions = new Map<string, JsonSchema>();
  #count = 0;

  constructor(
    readonly checker: Checker,
    readonly side: Side,
  ) {}

  read(type: Type, node: Node): JsonSchema {
    const { $ref, ...schema } = this.#schema(type, { path: this.side, node, depth: 0 });
    // Clients need to see the root's own type and properties.
    const root = $ref ? structuredClone(this.#definitions.get(this.#nameOf(type))) : schema;
    return { ...root, ...(this.#definitions.size > 0 && { $defs: Object.fromEntries(this.#definitions) }) };
  }

  #schema(type: Type, place: Place): JsonSchema {
    if (++this.#count > MAX_TYPES || place.depth > MAX_DEPTH) {
      const limit = `over ${MAX_DEPTH} levels deep or has over ${MAX_TYPES} parts`;
      throw new Mistake(place.node, `the ${this.side}'s type is ${limit}. Simplify it, or export a schema.`);
    }
    const scalar = scalarSchema(type);
    if (scalar) return scalar;
    if (!this.#reading.has(type.id) && !this.#names.has(type.id)) {
      this.#reading.add(type.id);
      const schema = this.#structure(type, place);
      this.#reading.delete(type.id);
      if (!this.#names.has(type.id)) return schema;
      this.#definitions.set(this.#nameOf(type), schema);
    }
    return { $ref: `#/$defs/${this.#nameOf(type)}` };
  }

  #nameOf(type: Type): string {
    const known = this.#names.get(type.id);
    if (known) return known;
    const own = (type.getAliasSymbol() ?? type.getSymbol())?.name ?? "";
    const base = /^[A-Za-z]\w*$/.test(own) ? own : "Value";
    const name = [...this.#names.values()].includes(base) ? `${base}_${this.#names.size + 1}` : base;
    this.#names.set(type.id, name);
    return name;
  }

  #structure(type: Type, place: Place): JsonSchema {
    const { checker, side } = this;
    if (type.isErrorType() && side === "input") {
      const problem = `the type of ${place.path}, ${checker.typeToString(type)}, can't be found from here`;
      throw new Mistake(place.node, `${problem}. Declare it in this file, install its package, or export a schema.`);
    }
    if (isOpen(type)) {
      this.untyped.add(place.path);
      return {};
    }
    if (type.flags & TypeFlags.Never) return { not: {} };
    if (type.flags & TypeFlags.Instantiable)
      return this.#schema(checker.getBaseConstraintOfType(type) ?? checker.getUnknownType(), place);
    if (type.isUnionType()) {
      // Only a whole answer that is undefined becomes null. Elsewhere it means that a property may be left out.
      const members = type.getTypes().filter((member) => place.path === "output" || !isAbsent(member));
      return unionOf(members.map((member) => this.#schema(member, place)));
    }
    const parts = type.isIntersectionType() ? type.getTypes() : [type];
    // A brand, as in `string & { brand: "id" }`, exists only for the compiler.
    const branded = parts.length > 1 && parts.find((part) => primitiveOf(part) || checker.isArrayLikeType(part));
    if (branded) return this.#schema(branded, place);
    if (type.isTupleType()) return this.#tuple(type, place);
    const item = checker.isArrayLikeType(type) && type.getNumberIndexType();
    // `never[]` is what the checker makes of a list that starts empty, however it is filled.
    if (item)
      return { type: "array", items: item.flags & TypeFlags.Never ? {} : this.#schema(item, within(place, "[]")) };

    const boxed = boxedOf(type);
    if (boxed) return { type: boxed };
    const flaw = parts.map((part) => nonJson(part, side)).find(Boolean);
    if (flaw) throw new Mistake(place.node, `${place.path} ${flaw}`);
    return this.#object(type, place);
  }

  #tuple(type: TupleTypeReference, place: Place): JsonSchema {
    const { elementFlags, fixedLength } = type.getTarget();
    const elements = this.checker
      .getTypeArguments(type)
      .map((element, index) => this.#schema(element, within(place, `[${index}]`)));
    const rest = elements.slice(fixedLength, elementFlags.length);
    return {
      type: "array",
      ...(fixedLength > 0 && { prefixItems: elements.slice(0, fixedLength) }),
      minItems: elementFlags.filter((flags) => flags & ElementFlags.Required).length,
      ...(rest.length > 0 ? { items: unionOf(rest) } : { maxItems: fixedLength }),
    };
  }

  #object(type: Type, place: Place): JsonSchema {
    const { checker, side } = this;
    const properties = new Map<string, JsonSchema>();
    const required: string[] = [];
    const declared = type.getProperties().filter(({ escapedName }) => !/^__[@#]/.test(escapedName));
    for (const property of declared) {
      const own = checker.getTypeOfSymbol(property);
      const members = membersOf(own);
      if (members.every((member) => isAbsent(member) || member.flags & TypeFlags.Never)) continue;
      const declaration = declarationOf(property);
      const schema = isPlaceholder(own, declaration)
        ? {}
        : this.#schema(own, within(place, `.${property.name}`, declaration));
      documentProperty(checker, schema, property);
      properties.set(property.name, schema);
      const mayBeAbsent =
        property.flags & SymbolFlags.Optional || members.some(isAbsent) || (side === "output" && isOpen(own));
      if (!mayBeAbsent) required.push(property.name);
    }
    return {
      type: "object",
      ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.length > 0 && { required }),
      ...this.#otherKeys(type, place, declared.length > 0),
    };
  }

  #otherKeys(type: Type, place: Place, hasProperties: boolean): JsonSchema {
    const indexes = type.getIndexInfos();
    // A misspelt input is refused. An output may hold more than its type names, as any TypeScript value may.
    if (indexes.length === 0) return this.side === "input" && hasProperties ? { additionalProperties: false } : {};
    const values = indexes.filter(({ valueType }) => !(valueType.flags & TypeFlags.Never));
    if (values.length === 0) return { additionalProperties: false };
    const patterns = indexes.map(({ keyType }) =>
      primitiveOf(keyType) === "number" ? "^-?\\d+(?:\\.\\d+)?$" : scalarSchema(keyType)?.pattern,
    );
    return {
      additionalProperties: unionOf(values.map(({ valueType }) => this.#schema(valueType, within(place, ".*")))),
      ...(!hasProperties && patterns.every(Boolean) && { propertyNames: { pattern: patterns.join("|") } }),
    };
  }
}
