import type { Node, Subschema } from "../read/node.js";
import { SchemaError } from "../schema-error.js";
import { complement, intersect } from "./algebra.js";
import { shapeOf } from "./normalise.js";
import type { Shape } from "./types.js";
import { ANYTHING } from "./unconstrained.js";

const MAX_CASES = 256;

/** When a value is in `condition`, these nodes have all evaluated it. */
interface Case {
  condition: Shape;
  nodes: Node[];
}

/** Leaving a subschema out only makes `unevaluated*` stricter, so this case is always sound and needs no negation. */
const UNCOUNTED: Case = { condition: ANYTHING, nodes: [] };

/** `unevaluatedProperties` and `unevaluatedItems` as a union, with one plain schema for each way through the node. */
export function unevaluatedCases(node: Node): Shape[] | undefined {
  if (node.unevaluatedProperties === undefined && node.unevaluatedItems === undefined) return undefined;
  return casesOf(node).map(({ condition, nodes }) => intersect(condition, shapeOf(leftOver(node, nodes))));
}

function casesOf(node: Subschema = true): Case[] {
  if (typeof node === "boolean") return [UNCOUNTED];
  const { at, refs = [], allOf = [], anyOf = [], oneOf, dependentSchemas = {} } = node;
  const provided = (condition: Shape, cases: Case[]): Case[] => product(at, [{ condition, nodes: [] }], cases);
  const passing = (part: Subschema): Case[] => provided(shapeOf(part), casesOf(part));
  const factors = [
    ...[...refs, ...allOf].map((part) => casesOf(part)),
    ...anyOf.map((part) => [UNCOUNTED, ...passing(part)]),
    ...Object.entries(dependentSchemas).map(([name, part]) => [
      UNCOUNTED,
      ...provided(shapeOf({ at, type: ["object"], required: [name] }), casesOf(part)),
    ]),
  ];
  if (oneOf) factors.push(oneOf.flatMap(passing));
  if (node.if !== undefined) {
    const met = product(at, passing(node.if), casesOf(node.then));
    factors.push([...met, ...provided(complement(shapeOf(node.if)), casesOf(node.else))]);
  }
  return factors.reduce((a, b) => product(at, a, b), [{ condition: ANYTHING, nodes: [node] }]);
}

function product(at: string, a: Case[], b: Case[]): Case[] {
  const cases = a
    .flatMap((x) => b.map((y) => ({ condition: intersect(x.condition, y.condition), nodes: [...x.nodes, ...y.nodes] })))
    .filter(({ condition }) => condition.branches.length > 0);
  if (cases.length <= MAX_CASES) return cases;
  throw new SchemaError(at, `has more than ${MAX_CASES} combinations of alternatives under unevaluated*. Use fewer.`);
}

function leftOver(owner: Node, nodes: Node[]): Node {
  const { at, unevaluatedProperties, unevaluatedItems } = owner;
  const coversAll = (rest: keyof Node, unevaluated: keyof Node): boolean =>
    nodes.some((node) => rest in node || (node !== owner && unevaluated in node));
  const allowing = (keyword: "properties" | "patternProperties"): Record<string, true> =>
    Object.fromEntries(nodes.flatMap((node) => Object.keys(node[keyword] ?? {}).map((name) => [name, true])));
  const plain: Node = { at, derived: true };
  if (unevaluatedProperties !== undefined && !coversAll("additionalProperties", "unevaluatedProperties")) {
    plain.properties = allowing("properties");
    plain.patternProperties = allowing("patternProperties");
    plain.additionalProperties = unevaluatedProperties;
  }
  if (unevaluatedItems !== undefined && !coversAll("items", "unevaluatedItems")) {
    const length = Math.max(...nodes.map((node) => node.prefixItems?.length ?? 0));
    plain.prefixItems = Array.from({ length }, () => true);
    plain.items = { at, anyOf: [unevaluatedItems, ...nodes.flatMap((node) => node.contains ?? [])] };
  }
  return plain;
}
