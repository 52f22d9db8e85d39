import type { Contract, Json } from "@toolpact/core";
import { compile } from "@toolpact/schema";
import { attempt } from "../engine/attempt.js";
import { exercise } from "../engine/exercise.js";
import type { Target } from "../engine/target.js";
import { withProperty } from "../inputs/leaves.js";
import { changes, factsOf } from "../state/facts.js";
import { isDeclared } from "../text/refusals.js";
import type { Check, Findings, Violation } from "./check.js";

type Example = NonNullable<Contract["examples"]>[number];

export const examples: Check = {
  id: "examples",
  stages: ["start"],
  async *experiment(target): Findings {
    const inSchema = Array.isArray(target.schema.examples) ? (target.schema.examples as Json[]) : [];
    const declared = [...(target.contract.examples ?? []), ...inSchema.map((input) => ({ input }))];
    for (const example of declared.slice(0, target.run.runs)) {
      const violation = invalid(target, example) ?? (await unmet(target, example));
      if (violation) yield { ...violation, cause: JSON.stringify(example.input), input: example.input };
    }
    yield* invalidFieldExamples(target);
  },
};

type Flaw = Omit<Violation, "cause">;

function invalid({ issuesIn, contract, coverage }: Target, { input, output }: Example): Flaw | undefined {
  const [inInput] = issuesIn(input);
  const [inOutput] =
    output !== undefined && coverage.output && contract.outputSchema ? compile(contract.outputSchema)(output) : [];
  const issue = inInput ?? inOutput;
  const place = `${inInput ? "input" : "output"}${issue?.path.replaceAll("/", ".")}`;
  return issue && { severity: "error", message: `An example breaks the schema: ${place} ${issue.message}.` };
}

async function unmet(target: Target, { input, output }: Example): Promise<Flaw | undefined> {
  const first = target.callable ? await exercise(target, { input }) : undefined;
  if (!first) return undefined;
  const expected = output === undefined ? undefined : JSON.stringify(output);
  if (first.outcome.kind === "refused") {
    // An example often names a record that only its author's data holds.
    if (isDeclared(first) && output === undefined) return undefined;
    const severity = output === undefined || isDeclared(first) ? "warning" : "error";
    return { severity, message: `An example was refused: ${first.text}`, expected };
  }
  if (output === undefined || first.outcome.kind !== "returned" || first.flaw) return undefined;

  const actual = factsOf(first.data ?? first.text);
  const differences = changes(factsOf(output), actual);
  if (differences.length === 0 && typeof output === typeof (first.data ?? first.text)) return undefined;
  const second = await attempt(target, input);
  const volatile = changes(actual, factsOf(second.data ?? second.text));
  const [at] = differences.length > 0 ? differences.filter((place) => !volatile.includes(place)) : ["answer"];
  if (at === undefined) return undefined;
  const message = `An example gave another output: it differs at ${at}.`;
  return {
    severity: second.worked ? "error" : "warning",
    message,
    expected,
    actual: JSON.stringify(first.data ?? first.text),
  };
}

async function* invalidFieldExamples(target: Target): Findings {
  for (const { at, name, schema } of target.fields.values()) {
    for (const value of Array.isArray(schema.examples) ? (schema.examples as Json[]) : []) {
      const issueWith = (example: Json): string | undefined =>
        target
          .issuesIn(withProperty(target.supply.shapes.most, at, example))
          .find(({ path }) => `${path.replace(/\/\d+(?=\/|$)/g, "/*")}/`.startsWith(`${at}/`))?.message;
      const issue = issueWith(value);
      if (!issue) continue;
      // Authors often give a list's items as the examples of the list.
      const severity = issueWith([value]) === undefined ? "warning" : "error";
      const input = withProperty(target.supply.shapes.least, at, value);
      yield { cause: at, severity, message: `The example ${JSON.stringify(value)} of ${name} ${issue}.`, input };
    }
  }
}
