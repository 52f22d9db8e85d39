import { isRecord, type Json } from "../json.js";
import type { Node, Subschema, TypeName } from "../read/node.js";
import { toRegExp } from "../scalars.js";
import { intersect, union } from "./algebra.js";
import { stringFormats } from "./formats.js";
import type { Alternatives } from "./lazy-shape.js";
import { rulesFor } from "./members.js";
import { shapeOf } from "./normalise.js";
import { settle } from "./settle.js";
import type { Branch, Notes, PropertyRule, Scalar } from "./types.js";
import {
  ANY_ARRAY,
  ANY_BRANCHES,
  ANY_CONSTANT,
  ANY_NUMBER,
  ANY_OBJECT,
  ANY_STRING,
  ANYTHING,
  conflict,
} from "./unconstrained.js";

const INT32 = 2 ** 31;

/** The keywords by which a subschema with no `type` mentions a kind of value. */
const MENTIONS: [TypeName, RegExp, Branch][] = [
  ["object", /^(required|propertyNames|(pattern|additional|min|max)Properties|properties)$/, ANY_OBJECT],
  ["array", /^(items|contains|(prefix|min|max|unique)Items)$/, ANY_ARRAY],
  ["string", /^(pattern|format|(min|max)Length)$/, ANY_STRING],
  ["number", /^(multipleOf|m(in|ax)imum|exclusiveM(in|ax)imum|format)$/, ANY_NUMBER],
];

/** What a node's `type`, and its keywords for each type, allow. */
export function ownBranches(node: Node, notes: Notes): Alternatives {
  const stated = (type: TypeName): Branch => ({ ...branchFor(type, node), path: node.at, notes, implied: false });
  const none = conflict(node.at, "it allows no type");
  if (node.type) return union(node.type.map(stated).map(settle), none);
  const written = Object.keys(node).filter((keyword) => keyword !== "format" || isChecked(node.format));
  const mentioned = MENTIONS.filter(([, keywords]) => written.some((keyword) => keywords.test(keyword)));
  if (mentioned.length === 0) return ANY_BRANCHES;
  const rest = ANY_BRANCHES.filter((branch) => !mentioned.some(([, , any]) => any === branch));
  return union([...mentioned.map(([type]) => settle(stated(type))), ...rest], none);
}

const isChecked = (format = ""): boolean => stringFormats.has(format);

function branchFor(type: TypeName, node: Node): Branch {
  switch (type) {
    case "null":
      return { ...ANY_CONSTANT, values: [null] };
    case "boolean":
      return { ...ANY_CONSTANT, values: [false, true] };
    case "string":
      return stringBranch(node);
    case "array":
      return arrayBranch(node);
    case "object":
      return objectBranch(node);
    default:
      return numberBranch(node, type === "integer");
  }
}

function numberBranch(node: Node, integer: boolean): Branch {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf, format } = node;
  const min = Math.max(minimum, exclusiveMinimum ?? -Infinity, format === "int32" ? -INT32 : -Infinity);
  const max = Math.min(maximum, exclusiveMaximum ?? Infinity, format === "int32" ? INT32 - 1 : Infinity);
  return {
    ...ANY_NUMBER,
    min,
    max,
    minExclusive: min === exclusiveMinimum,
    maxExclusive: max === exclusiveMaximum,
    integer: integer || format === "int32" || format === "int64",
    multipleOf: multipleOf ? [multipleOf] : [],
  };
}

function stringBranch({ minLength = 0, maxLength = Infinity, pattern, format = "" }: Node): Branch {
  const patterns = pattern ? [toRegExp(pattern)] : [];
  return { ...ANY_STRING, minLength, maxLength, patterns, formats: stringFormats.get(format) ? [format] : [] };
}

function arrayBranch(node: Node): Branch {
  const { prefixItems = [], items = true, contains, minContains: min = 1, maxContains: max = Infinity } = node;
  return {
    ...ANY_ARRAY,
    prefix: prefixItems.map(shapeOf),
    items: shapeOf(items),
    minItems: node.minItems ?? 0,
    maxItems: node.maxItems ?? Infinity,
    unique: node.uniqueItems ?? false,
    contains: contains === undefined ? [] : [{ shape: shapeOf(contains), min, max }],
  };
}

function objectBranch(node: Node): Branch {
  const patterned = Object.entries(node.patternProperties ?? {}).map(([source, member]) => ({
    pattern: toRegExp(source),
    unless: [],
    shape: shapeOf(member),
  }));
  const additional: PropertyRule = {
    unless: patterned.map(({ pattern }) => pattern),
    shape: shapeOf(node.additionalProperties ?? true),
  };
  const declared = Object.entries(node.properties ?? {});
  return {
    ...ANY_OBJECT,
    properties: new Map(
      declared.map(([name, own]) => [name, rulesFor(patterned, name).reduce(intersect, shapeOf(own))]),
    ),
    declared: new Set(node.derived ? [] : declared.map(([name]) => name)),
    required: new Set(node.required),
    others: additional.shape === ANYTHING ? patterned : [...patterned, additional],
    names: shapeOf(node.propertyNames ?? true),
    minProperties: node.minProperties ?? 0,
    maxProperties: node.maxProperties ?? Infinity,
  };
}

/** Scalars share one branch. An array or an object is spelled out, so that it combines like any other branch. */
export function memberBranches(members: readonly Json[], at: string, notes: Notes): Alternatives {
  const values = members.filter((member): member is Scalar => typeof member !== "object" || member === null);
  const exactly = (member: Json): Subschema => ({ at, const: member });
  const structured = members.flatMap((member): Node[] => {
    if (Array.isArray(member)) {
      return [{ at, type: ["array"], prefixItems: member.map(exactly), minItems: member.length, items: false }];
    }
    if (!isRecord(member)) return [];
    const properties = Object.fromEntries(Object.entries(member).map(([name, value]) => [name, exactly(value)]));
    return [
      { at, derived: true, type: ["object"], properties, required: Object.keys(member), additionalProperties: false },
    ];
  });
  const scalars: Branch[] = values.length > 0 ? [{ ...ANY_CONSTANT, path: at, notes, implied: false, values }] : [];
  return union(
    [...scalars, ...structured.flatMap((node) => shapeOf(node).branches)],
    conflict(at, "its enum is empty"),
  );
}
