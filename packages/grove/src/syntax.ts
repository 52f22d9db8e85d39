/** A word of the file, and its offset there. */
export interface Name {
  text: string;
  at: number;
}

/** Members by name, in the file's order. */
export type Named<Member> = Map<string, Member & { name: Name }>;

export type Expression = { at: number } & (
  | { kind: "literal"; value: string | number | boolean | null }
  | { kind: "list"; items: Expression[] }
  | { kind: "object"; entries: Named<{ value: Expression }> }
  /** A step is a field's name or a list's index. */
  | { kind: "path"; root: Name; steps: Name[] }
);

export interface TypeName extends Name {
  item?: TypeName;
}

export interface Field<Type = TypeName> {
  type: Type;
  optional: boolean;
  fallback: Expression | undefined;
  description: string | undefined;
}

export interface DataBlock {
  verb: "query" | "fetch" | "invoke";
  operation: Name[];
  argument: Expression;
}

export interface ToolDeclaration {
  description: string;
  input: Named<Field>;
  output?: Named<Field>;
  data: Named<DataBlock>;
  apply?: Expression;
  errors?: Named<{ when: string }>;
  examples: Expression[];
}

export interface GroveFile {
  tools: Named<ToolDeclaration>;
  types: Named<{ fields: Named<Field> }>;
}

export const dotted = (names: Name[]): string => names.map(({ text }) => text).join(".");
