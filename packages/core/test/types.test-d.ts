import { expectTypeOf, test } from "vitest";
import { z } from "zod";
import { defineActor, defineTool, type Result } from "../src/index.js";

const definition = {
  name: "count",
  description: "Counts.",
  input: z.object({ limit: z.int().default(10) }),
  output: z.object({ total: z.number(), tier: z.enum(["gold", "silver"]) }),
};

test("types flow from the schemas into run and out to the caller", () => {
  const tool = defineTool({
    ...definition,
    errors: { not_found: "None." },
    run: async (input, { fail }) => {
      expectTypeOf(input).toEqualTypeOf<{ limit: number }>();
      return input.limit > 0 ? { total: 1, tier: "gold" } : fail("not_found");
    },
  });
  expectTypeOf(tool.call({})).resolves.toEqualTypeOf<Result<{ total: number; tier: "gold" | "silver" }>>();
});

test("literals, lists and recursive JSON need no cast", () => {
  const output = z.object({ rows: z.array(z.object({ kind: z.literal("row") })), any: z.json() });
  const rest = { ...definition, output };
  const tool = defineActor({ ...rest, run: async () => ({ rows: [{ kind: "row" }], any: { list: [1] } }) });
  expectTypeOf(tool.call({})).resolves.toEqualTypeOf<Result<z.output<typeof output>>>();
});

test("mistakes don't compile", () => {
  // @ts-expect-error this code is not among the declared errors
  defineTool({ ...definition, errors: { not_found: "None." }, run: (_, { fail }) => fail("gone") });
  // @ts-expect-error no error is declared
  defineTool({ ...definition, run: (_, { fail }) => fail("gone") });
  // @ts-expect-error the output lacks a field
  defineTool({ ...definition, run: () => ({ total: 1 }) });
  // @ts-expect-error the predicate reads a field that the input lacks
  defineActor({ ...definition, approval: ({ cents }) => cents > 1, run: () => ({ total: 1, tier: "gold" }) });
});
