/** A schema that can't be used: malformed, unsatisfiable, past a limit, or referring to another document. */
export class SchemaError extends Error {
  override readonly name = "SchemaError";

  constructor(
    /** Where in the schema, such as `#/properties/limit/minimum`. */
    readonly path: string,
    /** The message without the path. */
    readonly reason: string,
  ) {
    super(`The schema at ${path} ${reason}`);
  }
}
