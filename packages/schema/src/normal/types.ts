import type { Json } from "../json.js";

export type Scalar = null | boolean | number | string;

/** What a schema says that constrains nothing. Those written nearest win over those behind `$ref` or `allOf`. */
export interface Notes {
  readonly description?: string;
  readonly default?: Json;
  readonly examples?: readonly Json[];
  /** As written, whether or not it is a format that is checked. */
  readonly format?: string;
}

/**
 * A set of values: those that fit at least one of its branches. No `$ref`, `allOf`, `not` or `if` is left.
 *
 * Shapes form a graph, which has cycles where the schema is recursive, and a shape's identity is stable, so it can key
 * a map. Recursion through `not` or `oneOf` can unfold without end, so bound the depth of a walk too.
 */
export interface Shape {
  /** Where in the schema it was written. */
  readonly path: string;
  readonly notes: Notes;
  /**
   * Worked out when first read, which throws a `SchemaError` if that is too much work. Branches may overlap. One that
   * plainly contradicts itself is left out; `conflictIn` also finds those whose contradiction lies deeper.
   */
  readonly branches: readonly Branch[];
}

export type Branch = EnumBranch | NumberBranch | StringBranch | ArrayBranch | ObjectBranch;

/**
 * A branch's own fields are exact when `also` and `excluded` are both empty. Otherwise they over-approximate: each value
 * of the branch fits them, but not each value that fits them is in the branch. `accepts` is exact either way.
 */
interface Common {
  readonly path: string;
  readonly notes: Notes;
  /** The schema never mentions this kind of value, and allows it only by not stating a `type`. */
  readonly implied: boolean;
  /** A value must be in each of these too. Multiplying them out would have made too many branches. */
  readonly also: readonly Shape[];
  /** A value must be in none of these. What is left of `not`, `if` and `oneOf` where fields can't say it. */
  readonly excluded: readonly Branch[];
}

/** `const`, `enum`, null and the booleans. Always exact. A member that is an array or an object is its own branch. */
export interface EnumBranch extends Common {
  readonly kind: "enum";
  readonly values: readonly Scalar[];
}

export interface NumberBranch extends Common {
  readonly kind: "number";
  /** Infinite when unbounded. For an integer, whole and inclusive. */
  readonly min: number;
  readonly max: number;
  readonly minExclusive: boolean;
  readonly maxExclusive: boolean;
  readonly integer: boolean;
  readonly multipleOf: readonly number[];
}

export interface StringBranch extends Common {
  readonly kind: "string";
  /** In code points. */
  readonly minLength: number;
  readonly maxLength: number;
  /** All must match. Compare them by `source`. */
  readonly patterns: readonly RegExp[];
  /** Only those that are checked. */
  readonly formats: readonly string[];
}

export interface ArrayBranch extends Common {
  readonly kind: "array";
  readonly prefix: readonly Shape[];
  /** Each item past the prefix. `itemShape` chooses between the two. */
  readonly items: Shape;
  readonly minItems: number;
  readonly maxItems: number;
  readonly unique: boolean;
  /** For each, between `min` and `max` items are in `shape`. */
  readonly contains: readonly { readonly shape: Shape; readonly min: number; readonly max: number }[];
}

export interface ObjectBranch extends Common {
  readonly kind: "object";
  /** All that constrains each named property. A forbidden one has a shape with no branches. */
  readonly properties: ReadonlyMap<string, Shape>;
  /** The names that a `properties` keyword lists. A negation or a dependency can add others to `properties`. */
  readonly declared: ReadonlySet<string>;
  /** May name a property that isn't in `properties`. */
  readonly required: ReadonlySet<string>;
  /** What constrains the rest; empty when anything goes. `propertyShape` applies them. */
  readonly others: readonly PropertyRule[];
  readonly names: Shape;
  readonly minProperties: number;
  readonly maxProperties: number;
}

/** `patternProperties` has a `pattern`. `additionalProperties` has none, and its sibling patterns in `unless`. */
export interface PropertyRule {
  readonly pattern?: RegExp;
  readonly unless: readonly RegExp[];
  readonly shape: Shape;
}

/** Why no value fits. */
export interface Conflict {
  readonly kind: "conflict";
  readonly path: string;
  /** Such as `its minimum, 5, is above its maximum, 3`. */
  readonly reason: string;
}
