import type { Contract, JsonSchema } from "@toolpact/core";
import type { Measure } from "./inspect/measure.js";
import type { PatternFeature } from "./inspect/patterns.js";

/** What a provider takes. The exporter rewrites a definition to fit it, and the lint reports where one doesn't. */
export interface Limits {
  /** The provider and mode, as a message names them. */
  label: string;
  /** The month in which these limits were last compared with their sources. */
  checked: `${number}-${number}`;
  toolName: RegExp;
  /** For the top-level parameters. */
  parameterName?: RegExp;
  /** Reads every schema as draft 2020-12, whatever it declares. */
  latestDraftOnly?: boolean;
  /** Checks a listing as MCP clients do, its output schema included. */
  readsListing?: boolean;
  integersBelow?: number;
  needsItems?: boolean;
  needsRootProperties?: boolean;
  refusedAtRoot?: readonly string[];
  refusedInPatterns?: readonly PatternFeature[];
  /** The only keywords that may stand beside a `$ref`. */
  besideRef?: readonly string[];
  /** `"optional"`: a loop of references must pass a value that can be left out. Default: any loop. */
  recursion?: "none" | "optional";
  perTool?: Partial<Record<Measure, number>>;
  perRequest?: Partial<Record<Measure, number>>;
  /** Limits that only some of the provider's endpoints are known to have: linted, but not enforced on export. */
  perRequestInPlaces?: Partial<Record<Measure, number>>;
  strict?: StrictLimits;
  /** The keywords of a narrower, OpenAPI-style field in which clients may also send the schema. */
  openApiKeywords?: readonly string[];
}

/** Every strict mode also needs a type on each value, and each object closed. */
export interface StrictLimits {
  /** Constraints that the exporter leaves in place. It moves any other into the description. */
  accepted: readonly string[];
  refused: readonly string[];
  formats: readonly string[];
  /** An optional field must be required, and allow null. */
  allRequired?: boolean;
  topLevelRefsOnly?: boolean;
  /** No type or structure beside `anyOf`, and no list of types beside `enum`. */
  plainUnions?: boolean;
  /** `enum` or `const` may stand without a `type`. */
  untypedLiterals?: boolean;
  maxMinItems?: number;
  /** Whether a value may stand in `enum` or `const`. */
  takesLiteral(value: unknown): boolean;
}

export interface Provider<Entry = unknown> {
  limits: Limits;
  /** What goes in a request's `tools`, for contracts whose input schemas already fit the limits. */
  define(contracts: readonly Contract[]): Entry[];
}

export type ObjectSchema = JsonSchema & { type: "object" };

export const isScalar = (value: unknown): boolean => value === null || typeof value !== "object";
