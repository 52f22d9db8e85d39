import type { Json } from "../json.js";

export const TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"] as const;
export type TypeName = (typeof TYPES)[number];

export type Subschema = boolean | Node;

/** A subschema of any draft, checked and respelled as 2020-12. */
export interface Node {
  /** Where it stands in the schema as written. */
  at: string;
  /** Made up while normalising, to spell out what another keyword means. */
  derived?: true;
  /** Where its `$ref`, `$dynamicRef` and `$recursiveRef` lead. The graph may have cycles. */
  refs?: Subschema[];
  type?: TypeName[];
  enum?: Json[];
  const?: Json;
  allOf?: Subschema[];
  anyOf?: Subschema[];
  oneOf?: Subschema[];
  not?: Subschema;
  if?: Subschema;
  then?: Subschema;
  else?: Subschema;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: string;
  prefixItems?: Subschema[];
  items?: Subschema;
  unevaluatedItems?: Subschema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  contains?: Subschema;
  minContains?: number;
  maxContains?: number;
  properties?: Record<string, Subschema>;
  patternProperties?: Record<string, Subschema>;
  additionalProperties?: Subschema;
  unevaluatedProperties?: Subschema;
  propertyNames?: Subschema;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Subschema>;
  description?: string;
  default?: Json;
  examples?: Json[];
}

/** The subschemas that judge the same value as the node itself. */
export function inPlace(node: Node): Subschema[] {
  const { refs, allOf, anyOf, oneOf, dependentSchemas = {} } = node;
  const parts = [refs, allOf, anyOf, oneOf, node.not, node.if, node.then, node.else, Object.values(dependentSchemas)];
  return parts.flat().filter((part) => part !== undefined);
}
