import fc from "fast-check";

// Few names and small numbers, so that the parts of a schema often overlap or contradict each other.
const name = fc.constantFrom("a", "b", "c", "x1");
const number = fc.constantFrom(-2, 0, 0.5, 1, 2, 3, 10);
const count = fc.nat(3);
const pattern = fc.constantFrom("^a", "b$", "^[a-c]+$", "^x\\d$", "^(?=.*\\d)\\w{2,5}$", "^(?!a)");
const type = fc.constantFrom("null", "boolean", "integer", "number", "string", "array", "object");

export const smallValues = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(number, name, fc.constantFrom(null, true, false, "", "ab", "2024-02-29")),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(name, tie("value"), { noNullPrototype: true }),
  ),
})).value;

/** An object with about a third of these keywords. */
const some = (keywords, always = {}) =>
  fc
    .tuple(
      fc.record(keywords),
      fc.subarray(Object.keys(keywords), { maxLength: Math.min(3, Object.keys(keywords).length) }),
    )
    .map(([all, kept]) => ({ ...always, ...Object.fromEntries(kept.map((keyword) => [keyword, all[keyword]])) }));

const mostlyTyped = (kind, keywords) =>
  fc.oneof(some(keywords, { type: kind }), some(keywords, { type: kind }), some(keywords));
const bounds = { minimum: number, maximum: number, exclusiveMinimum: number, exclusiveMaximum: number };

const leaf = fc.oneof(
  mostlyTyped("number", { ...bounds, multipleOf: fc.constantFrom(0.5, 2, 3) }),
  mostlyTyped("integer", bounds),
  mostlyTyped("string", { minLength: count, maxLength: count, pattern }),
  fc.constantFrom({ type: "string", format: "date" }, {}),
  fc.uniqueArray(type, { minLength: 1, maxLength: 3 }).map((types) => ({ type: types })),
  fc.array(smallValues, { minLength: 1, maxLength: 3 }).map((members) => ({ enum: members })),
  smallValues.map((only) => ({ const: only })),
);

function nested(depth: number) {
  if (depth === 0) return leaf;
  const part = nested(depth - 1);
  const member = fc.oneof(
    { weight: 8, arbitrary: part },
    { weight: 1, arbitrary: fc.constantFrom(false, { $ref: "#" }) },
  );
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const byName = (values) => fc.dictionary(name, values, { maxKeys: 3, noNullPrototype: true });
  const names = fc.uniqueArray(name, { maxLength: 2 });
  const object = {
    properties: byName(member),
    required: names,
    additionalProperties: member,
    patternProperties: fc.dictionary(pattern, member, { maxKeys: 2, noNullPrototype: true }),
    propertyNames: some({ pattern, maxLength: count }),
    minProperties: count,
    maxProperties: count,
    dependentRequired: byName(names),
    dependentSchemas: byName(part),
  };
  const sized = { minItems: count, maxItems: count, uniqueItems: fc.boolean() };
  const plain = fc.oneof(
    leaf,
    mostlyTyped("object", object),
    fc.record({ type: fc.constant("object"), properties: byName(member), required: names }, { noNullPrototype: true }),
    mostlyTyped("array", { ...sized, items: member, prefixItems: parts }),
    // Ajv 8.20 can pass an empty list under `contains` when a tuple or an earlier list came before it.
    some({ ...sized, items: member, maxContains: count }, { type: "array" }).chain((list) =>
      part.map((contains) => ({ ...list, contains, minItems: 1 })),
    ),
  );
  const combined = fc.oneof(
    some({ allOf: parts, anyOf: parts, oneOf: parts, not: part }),
    fc.record({ if: part, else: part }).chain((sides) => part.map((then) => ({ ...sides, then }))),
  );
  return fc.oneof(
    plain,
    combined,
    fc.tuple(plain, combined).map(([own, more]) => ({ ...own, ...more })),
  );
}

/** Schemas of 2020-12, two levels deep and sometimes recursive. Some are unsatisfiable. */
export const schemas = nested(2);
