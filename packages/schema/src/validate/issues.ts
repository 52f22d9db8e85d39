import type { ErrorObject } from "ajv";
import { pointerTo } from "../json.js";
import { messageFor } from "./messages.js";

export interface SchemaIssue {
  /** A JSON Pointer in the value. For a missing or an extra property, that of the object; the message names it. */
  path: string;
  /** The broken keyword in the schema as written, past any `$ref`: `#/$defs/Line/properties/sku/pattern`. */
  schemaPath: string;
  /** As 2020-12 spells it. */
  keyword: string;
  /** What is wrong at `path`, such as `must be one of "gold", "silver"`. */
  message: string;
}

const MAX_ALTERNATIVES = 6;
/** These only repeat that the errors before them happened. */
const ECHOES = new Set(["if", "propertyNames"]);

/** One issue for each thing to correct. Of a union, only the branch that the value was meant for speaks. */
export function issuesFrom(errors: readonly ErrorObject[]): SchemaIssue[] {
  const top: SchemaIssue[] = [];
  const openUnions: SchemaIssue[][][] = [];
  const current = (): SchemaIssue[] => openUnions.at(-1)?.at(-1) ?? top;
  for (const error of errors) {
    const opens = error.parentSchema?.opens;
    if (opens === 0) openUnions.push([]);
    if (opens !== undefined) openUnions.at(-1)?.push([]);
    else if (error.keyword === "anyOf" || error.keyword === "oneOf") {
      const branches = (error.schema as unknown[]).length > 0 ? (openUnions.pop() ?? []) : [];
      for (const issue of explainUnion(error, branches)) current().push(issue);
    } else if (!ECHOES.has(error.keyword)) current().push(issueFrom(error));
  }
  return top;
}

function issueFrom(error: ErrorObject, message = messageFor(error)): SchemaIssue {
  const { instancePath: path, keyword, parentSchema } = error;
  const schemaPath = parentSchema?.at ? pointerTo(parentSchema.at, keyword) : `#${path}`;
  return { path, schemaPath, keyword: keyword === "false schema" ? "false" : keyword, message };
}

function explainUnion(error: ErrorObject, branches: SchemaIssue[][]): SchemaIssue[] {
  if (error.params.passingSchemas) return [issueFrom(error, "must match exactly one alternative, but matches several")];
  const here = error.instancePath;
  const ofItsType = branches.filter(
    (issues) => !issues.some(({ path, keyword }) => path === here && keyword === "type"),
  );
  const tagged = ofItsType.filter((issues) => !issues.some((issue) => isWrongTag(issue, here)));
  const closest = [tagged, ofItsType].find((some) => some.length > 0) ?? branches;
  if (closest.length === 1) return closest.flat();
  const alternatives = closest.map((issues) => {
    const telling = issues.find((issue) => isWrongTag(issue, here)) ?? issues[0];
    return `${telling?.path.slice(here.length + 1)} ${telling?.message}`.trim().slice(0, 300);
  });
  const distinct = [...new Set(alternatives)];
  const more = distinct.length > MAX_ALTERNATIVES ? `, or ${distinct.length - MAX_ALTERNATIVES} more` : "";
  return [issueFrom(error, `${distinct.slice(0, MAX_ALTERNATIVES).join(", or ") || "is not allowed"}${more}`)];
}

/** Whether a property directly in the union's value says that it is meant for another branch. */
function isWrongTag({ path, keyword }: SchemaIssue, here: string): boolean {
  return (keyword === "const" || keyword === "enum") && path.lastIndexOf("/") === here.length;
}
