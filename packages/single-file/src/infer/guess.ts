import { isRecord, type JsonSchema } from "@toolpact/core";

/** What the uses of a value say about it. */
export class Guess {
  readonly properties = new Map<string, Guess>();
  /** The types that a use needs or tests for. */
  readonly types = new Set<string>();
  /** What to assume when no use needs a type. */
  hint: string[] | undefined;
  items: Guess | undefined;
  optional = false;
  default: unknown;
  /** A value whose every use is a test of its truth is a flag. */
  uses = 0;
  tests = 0;

  property(name: string): Guess {
    this.types.add("object");
    const guess = this.properties.get(name) ?? new Guess();
    this.properties.set(name, guess);
    return guess;
  }

  item(): Guess {
    this.types.add("array");
    this.items ??= new Guess();
    return this.items;
  }

  toSchema(): JsonSchema {
    const isFlag = this.tests > 0 && this.tests === this.uses;
    const types = this.types.size > 0 ? [...this.types] : (this.hint ?? (isFlag ? ["boolean"] : []));
    const properties = [...this.properties];
    // The function runs on its own default, so it can do without whatever that lacks.
    const lacks = (name: string): boolean => isRecord(this.default) && !Object.hasOwn(this.default, name);
    const required = properties.filter(([name, guess]) => !guess.optional && !lacks(name)).map(([name]) => name);
    return {
      ...(types.length > 0 && { type: types.length === 1 ? types[0] : types }),
      ...(properties.length > 0 && {
        properties: Object.fromEntries(properties.map(([name, guess]) => [name, guess.toSchema()])),
      }),
      ...(required.length > 0 && { required }),
      ...(types.includes("array") && { items: this.items?.toSchema() ?? {} }),
      ...(this.default !== undefined && { default: this.default }),
    };
  }
}
