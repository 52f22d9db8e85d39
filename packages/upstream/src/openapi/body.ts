import { isRecord, type Json, type RequestProblem } from "@toolpact/core";
import { accepts, type Shape } from "@toolpact/schema/internal";
import { type Incoming, isFormType, isJsonType, mediaTypeOf } from "../messages.js";
import { coerce } from "./coerce.js";
import { ABOUT_VALUE, explain, listed, problemAt } from "./explain.js";
import { nested } from "./parameters.js";

const ORDINARY_TEXTS = ["a", "1", "amber", "amber-1", "amber river"];
const MAX_SEARCH_DEPTH = 4;

export interface RequestBody {
  required: boolean;
  /** By media type, which may hold a wildcard. */
  shapes: Map<string, Shape | undefined>;
}

export function checkBody({ required, shapes }: RequestBody, { headers, body }: Incoming): RequestProblem[] {
  if (shapes.size === 0) return [];
  if (body === undefined) {
    const needsFields = [...shapes.values()].every((shape) => shape && !accepts(shape, {}));
    return required && needsFields ? [problemAt(["body"], "missing", "is required, but missing")] : [];
  }
  const type = mediaTypeOf(headers["content-type"]);
  const offered = [type, type.replace(/\/.*/, "/*"), "*/*"].find((one) => shapes.has(one));
  const taken = offered ?? [...shapes.keys()].find((one) => isJsonType(one) && isJsonType(type));
  const problems = taken
    ? []
    : [
        problemAt(
          ["header", "content-type"],
          "wrong-media-type",
          `must be ${listed(shapes.keys())}, not "${type}"`,
          type,
        ),
      ];
  const shape = shapes.get(taken ?? [...shapes.keys()].find(isJsonType) ?? "");
  const readable = isJsonType(type) || typeof body === "object";
  if (!shape || !readable) return problems;
  const value = isFormType(type) && isRecord(body) ? coerce(shape, nested(body)) : body;
  const wrong = explain(shape, value, ["body"]).map((problem) => withRightPlace(problem, shape, value));
  return [...problems, ...wrong, ...unknownFields(shape, value)];
}

export const takesField = ({ shapes }: RequestBody, name: string): boolean =>
  [...shapes.values()].some((shape) => shape?.branches.some((one) => one.kind === "object" && one.declared.has(name)));

function unknownFields(shape: Shape, body: Json): RequestProblem[] {
  const objects = shape.branches.filter((branch) => branch.kind === "object");
  const closedByHabit = objects.every(({ declared, others }) => declared.size > 0 && others.length === 0);
  if (!isRecord(body) || objects.length === 0 || !closedByHabit) return [];
  const known = new Set(objects.flatMap(({ declared, required }) => [...declared, ...required]));
  const bare = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
  return Object.entries(body)
    .filter(([name]) => !known.has(name))
    .map(([name, value]) => {
      const belongsIn = [...known].find((one) => bare(one) === bare(name) && !Object.hasOwn(body, one));
      const hint = belongsIn ? `the service spells it "${belongsIn}"` : `the fields are ${listed(known)}`;
      return {
        ...problemAt(["body", name], "unknown-field", `is unknown (${hint})`, value),
        ...(belongsIn && { belongsIn }),
      };
    });
}

/** A refused text makes sense after all if another field, which was left out, takes just such texts. */
function withRightPlace(problem: RequestProblem, shape: Shape, body: Json): RequestProblem {
  const text = problem.value;
  if (!ABOUT_VALUE.has(problem.kind) || typeof text !== "string") return problem;
  function search(within: Shape, sent: unknown, name: string, depth: number): string | undefined {
    const isOther = sent === undefined && !problem.at.includes(name);
    if (isOther && accepts(within, text) && !ORDINARY_TEXTS.some((one) => accepts(within, one))) return name;
    for (const branch of depth < MAX_SEARCH_DEPTH ? within.branches.filter((one) => !one.implied) : []) {
      const inner: [Shape, unknown, string][] =
        branch.kind === "array"
          ? [[branch.items, Array.isArray(sent) ? sent[0] : undefined, name]]
          : branch.kind === "object"
            ? [...branch.properties].map(([key, one]) => [one, isRecord(sent) ? sent[key] : undefined, key])
            : [];
      for (const place of inner) {
        const found = search(...place, depth + 1);
        if (found) return found;
      }
    }
    return undefined;
  }
  const belongsIn = search(shape, body, "", 0);
  return belongsIn
    ? { ...problem, belongsIn, message: `${problem.message}; such a value belongs in "${belongsIn}"` }
    : problem;
}
