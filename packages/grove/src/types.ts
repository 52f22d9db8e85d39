import { isRecord, type JsonSchema } from "@toolpact/core";
import { compile } from "@toolpact/schema";
import { Mistake, nearest } from "./mistake.js";
import type { Field, GroveFile, Named, TypeName } from "./syntax.js";

export type Type = { name: string } & (
  | { kind: "list"; item: Type }
  | { kind: "record"; fields: Named<Field<Type>> }
  /** A built-in type, one from the bindings, or an undeclared one: Grove knows only its schema. */
  | { kind: "opaque"; schema: JsonSchema }
);
export type RecordType = Type & { kind: "record" };

export const INT: Type = { kind: "opaque", name: "Int", schema: { type: "integer" } };
const BUILT_IN: Type[] = [
  { kind: "opaque", name: "Id", schema: { type: "string", minLength: 1 } },
  { kind: "opaque", name: "String", schema: { type: "string" } },
  INT,
  { kind: "opaque", name: "Decimal", schema: { type: "number" } },
  { kind: "opaque", name: "Bool", schema: { type: "boolean" } },
];
/** What other languages call the built-in types. */
const FOREIGN = new Map(
  Object.entries({
    ...{ boolean: "Bool", integer: "Int", long: "Int", number: "Decimal", float: "Decimal", double: "Decimal" },
    ...{ text: "String", date: "String", datetime: "String", timestamp: "String", uuid: "Id" },
  }),
);

/** The types of one file. A name is built in, declared in the file, given by the bindings, or else an open object. */
export class Types {
  readonly declared: RecordType[];
  readonly #known = new Map(BUILT_IN.map((type) => [type.name, type]));
  readonly #spellings: string[];

  constructor(
    declarations: GroveFile["types"],
    private readonly given: Record<string, unknown>,
    private readonly warnings: Mistake[],
  ) {
    this.#spellings = [...this.#known.keys(), ...declarations.keys(), ...Object.keys(given)];
    // Every name is known before any field is read, so types may refer to each other in any order.
    const records = [...declarations.values()].map(({ name, fields }) => {
      if (this.#known.has(name.text) || name.text === "List") {
        throw new Mistake(name, `${name.text} is a built-in type. Choose another name.`);
      }
      const type: RecordType = { kind: "record", name: name.text, fields: new Map() };
      this.#known.set(name.text, type);
      return { type, fields };
    });
    this.declared = records.map(({ type, fields }) => Object.assign(type, this.record(type.name, fields)));
  }

  record(name: string, fields: Named<Field>): RecordType {
    const resolved = [...fields].map(([key, field]) => [key, { ...field, type: this.#resolve(field.type) }] as const);
    return { kind: "record", name, fields: new Map(resolved) };
  }

  #resolve(name: TypeName): Type {
    if (name.item) {
      const item = this.#resolve(name.item);
      return { kind: "list", name: `List<${item.name}>`, item };
    }
    const type = this.#known.get(name.text) ?? { kind: "opaque", name: name.text, schema: this.#schemaOf(name) };
    this.#known.set(name.text, type);
    return type;
  }

  #schemaOf(name: TypeName): JsonSchema {
    if (Object.hasOwn(this.given, name.text)) return givenSchema(name, this.given[name.text]);
    const near = FOREIGN.get(name.text.toLowerCase()) ?? nearest(name.text, this.#spellings);
    const cure = near
      ? `Did you mean "${near}"?`
      : `Declare it with type ${name.text} { … }, or in the bindings' types.`;
    this.warnings.push(
      new Mistake(name, `The type ${name.text} is not declared, so it stands for any object. ${cure}`),
    );
    return { type: "object" };
  }
}

interface Convertible {
  jsonSchema?: { input(options: { target: string }): JsonSchema };
}

function givenSchema(name: TypeName, given: unknown): JsonSchema {
  try {
    const standard: Convertible | undefined = Object(given)["~standard"];
    // Values are checked and never parsed, so it is a schema's input side that describes them.
    const schema = standard ? standard.jsonSchema?.input({ target: "draft-2020-12" }) : given;
    if (!isRecord(schema)) throw new Error("Give a JSON Schema or a zod 4 schema.");
    const { $schema: _draft, $id: _address, ...embeddable }: JsonSchema = JSON.parse(JSON.stringify(schema));
    compile(embeddable);
    return embeddable;
  } catch (error) {
    throw new Mistake(name, `The bindings' type ${name.text} can't be used. ${(error as Error).message}`);
  }
}
