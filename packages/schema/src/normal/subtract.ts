import { isMultiple } from "../scalars.js";
import { accepts } from "./accepts.js";
import { complement } from "./algebra.js";
import { isPlainlyEmpty } from "./lazy-shape.js";
import { meet } from "./meet.js";
import { itemShape, propertyShape } from "./members.js";
import type { ArrayBranch, Branch, NumberBranch, ObjectBranch, Shape, StringBranch } from "./types.js";
import { ANY_ARRAY, ANY_NUMBER, ANY_OBJECT, ANY_STRING, ANYTHING, NOTHING } from "./unconstrained.js";

/** The values of `a` that are not in `b`: one piece for each constraint of `b` that such a value can break. */
export function subtract(a: Branch, b: Branch): Branch[] {
  if (a.kind === "enum") {
    const values = a.values.filter((value) => !accepts(b, value));
    return values.length === a.values.length ? [a] : values.length > 0 ? [{ ...a, values }] : [];
  }
  if (a === b) return [];
  const shared = meet(a, b);
  if (!shared || shared.kind === "conflict") return [a];
  if (shared.kind === "enum") return [{ ...a, excluded: [...a.excluded, shared] }];
  if (b.also.length > 0) return [{ ...a, excluded: [...a.excluded, b] }];
  return [...breaches(a, b), ...b.excluded].flatMap((breach) => {
    const piece = meet(a, { ...breach, path: b.path, implied: false });
    return piece && piece.kind !== "conflict" ? [piece] : [];
  });
}

function breaches(a: Branch, b: Branch): Branch[] {
  if (a.kind === "number" && b.kind === "number") return numberBreaches(a, b);
  if (a.kind === "string" && b.kind === "string") return stringBreaches(a, b);
  if (a.kind === "array" && b.kind === "array") return arrayBreaches(a, b);
  return a.kind === "object" && b.kind === "object" ? objectBreaches(a, b) : [];
}

const when = (condition: boolean, breach: Branch): Branch[] => (condition ? [breach] : []);

/** The values of a kind that lack what `fields` say, where no other fields can say that. */
const lacking = <Kind extends Branch>(any: Kind, fields: Partial<Kind>): Kind => ({
  ...any,
  excluded: [{ ...any, ...fields }],
});

function numberBreaches(a: NumberBranch, b: NumberBranch): Branch[] {
  const steps = a.integer ? [1, ...a.multipleOf] : a.multipleOf;
  const unmet = b.multipleOf.filter((step) => !steps.some((own) => isMultiple(own, step)));
  return [
    ...when(b.min > -Infinity, { ...ANY_NUMBER, max: b.min, maxExclusive: !b.minExclusive }),
    ...when(b.max < Infinity, { ...ANY_NUMBER, min: b.max, minExclusive: !b.maxExclusive }),
    ...when(b.integer && !a.integer, lacking(ANY_NUMBER, { integer: true })),
    ...unmet.map((step) => lacking(ANY_NUMBER, { multipleOf: [step] })),
  ];
}

function stringBreaches(a: StringBranch, b: StringBranch): Branch[] {
  const patterns = b.patterns.filter(({ source }) => !a.patterns.some((own) => own.source === source));
  const formats = b.formats.filter((format) => !a.formats.includes(format));
  return [
    ...when(b.minLength > 0, { ...ANY_STRING, maxLength: b.minLength - 1 }),
    ...when(b.maxLength < Infinity, { ...ANY_STRING, minLength: b.maxLength + 1 }),
    ...patterns.map((pattern) => lacking(ANY_STRING, { patterns: [pattern] })),
    ...formats.map((format) => lacking(ANY_STRING, { formats: [format] })),
  ];
}

function arrayBreaches(a: ArrayBranch, b: ArrayBranch): Branch[] {
  const free = (length: number): Shape[] => Array.from({ length }, () => ANYTHING);
  const prefix = free(Math.max(a.prefix.length, b.prefix.length));
  const some = (shape: Shape, min: number, max: number): ArrayBranch => ({
    ...ANY_ARRAY,
    minItems: min,
    contains: [{ shape, min, max }],
  });
  const strayItem =
    prefix.length === 0
      ? some(complement(b.items), 1, Infinity)
      : { ...lacking(ANY_ARRAY, { prefix, items: b.items }), minItems: prefix.length + 1 };
  return [
    ...when(b.minItems > 0, { ...ANY_ARRAY, maxItems: b.minItems - 1 }),
    ...when(b.maxItems < Infinity, { ...ANY_ARRAY, minItems: b.maxItems + 1 }),
    ...prefix.map((_, at) => ({ ...ANY_ARRAY, minItems: at + 1, prefix: [...free(at), complement(itemShape(b, at))] })),
    ...when(b.items !== ANYTHING && b.items !== a.items, strayItem),
    ...when(b.unique && !a.unique, { ...lacking(ANY_ARRAY, { unique: true }), minItems: 2 }),
    ...b.contains.flatMap(({ shape, min, max }) => [
      ...when(min > 0, min > 1 ? some(shape, 0, min - 1) : { ...ANY_ARRAY, items: complement(shape) }),
      ...when(max < Infinity, some(shape, max + 1, Infinity)),
    ]),
  ];
}

function objectBreaches(a: ObjectBranch, b: ObjectBranch): Branch[] {
  const names = [...new Set([...a.properties.keys(), ...b.properties.keys()])];
  const differing = names.filter((name) => ![ANYTHING, propertyShape(a, name)].includes(propertyShape(b, name)));
  const closed = a.others.some(
    ({ pattern, unless, shape }) => !pattern && unless.length === 0 && isPlainlyEmpty(shape),
  );
  const having = (name: string, shape: Shape): ObjectBranch => ({
    ...ANY_OBJECT,
    properties: new Map([[name, shape]]),
  });
  const properties = new Map(names.map((name) => [name, ANYTHING]));
  return [
    ...[...b.required].map((name) => having(name, NOTHING)),
    ...differing.map((name) => ({ ...having(name, complement(propertyShape(b, name))), required: new Set([name]) })),
    ...when(b.minProperties > 0, { ...ANY_OBJECT, maxProperties: b.minProperties - 1 }),
    ...when(b.maxProperties < Infinity, { ...ANY_OBJECT, minProperties: b.maxProperties + 1 }),
    ...when(b.others.length > 0 && !closed, {
      ...lacking(ANY_OBJECT, { properties, others: b.others }),
      minProperties: 1,
    }),
    ...when(b.names !== ANYTHING, { ...lacking(ANY_OBJECT, { names: b.names }), minProperties: 1 }),
  ];
}
