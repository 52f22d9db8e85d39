import {
  accepts,
  type Branch,
  isRecord,
  itemShape,
  type Json,
  type JsonObject,
  normalise,
  type ObjectBranch,
  propertyShape,
  type SchemaOrBoolean,
  type Shape,
} from "@toolpact/schema/internal";
import { withMember, without } from "../cover/slots.js";
import { choicesIn } from "../make/value.js";
import { calmValues, DELIVERED, FAILED, SETTLED, tellsFailure } from "./signals.js";
import { typicalOf } from "./typical.js";

const MAX_MEMBERS_TRIED = 12;
/** Deeper than the rows of a batch, an outcome is that of some other record. */
const MAX_OUTCOME_DEPTH = 2;

/** One thing that a reply may have in place of what it has. */
export interface ReplyChange {
  at: (string | number)[];
  /** `unlisted`: absent from an object that lists no field as required, which descriptions often just forget.
   * `failed`: it says, in a success, that the work failed. */
  kind: "null" | "absent" | "unlisted" | "empty" | "branch" | "member" | "failed";
  /** Left out where the field is absent. */
  value?: Json;
}

/**
 * Each null, absent field, empty list, other branch and other member of an enum that the schema allows in a reply,
 * the outermost first. Of a list, only the first item changes. Fields that signal a next page stay.
 */
export function changesOf(schema: SchemaOrBoolean, reply: Json): ReplyChange[] {
  const changes: ReplyChange[] = [];
  const sites: [Shape, Json, ReplyChange["at"]][] = [[normalise(schema), reply, []]];
  for (const [shape, value, at] of sites) {
    const branch = shape.branches.find((one) => accepts(one, value));
    if (!branch) continue;
    changes.push(...alternatives(shape, branch, value, at));
    if (branch.kind === "array" && Array.isArray(value) && value[0] !== undefined) {
      if (accepts(branch, [])) changes.push({ at, kind: "empty", value: [] });
      sites.push([itemShape(branch, 0), value[0], [...at, 0]]);
    }
    if (branch.kind !== "object" || !isRecord(value)) continue;
    if (at.length <= MAX_OUTCOME_DEPTH) changes.push(...failuresIn(branch, value, at));
    for (const [name, member] of Object.entries(value)) {
      const kind = branch.required.size > 0 ? "absent" : "unlisted";
      if (!branch.required.has(name) && branch.declared.has(name)) changes.push({ at: [...at, name], kind });
      if (calmValues(name).length === 0) sites.push([propertyShape(branch, name), member, [...at, name]]);
    }
  }
  return changes;
}

function failuresIn(branch: ObjectBranch, object: JsonObject, at: ReplyChange["at"]): ReplyChange[] {
  return [...branch.properties].flatMap(([name, shape]): ReplyChange[] => {
    const members = shape.branches.flatMap((one) => (one.kind === "enum" ? one.values.map(String) : []));
    const isOutcome = members.every((one) => SETTLED.test(one) || DELIVERED.test(one) || FAILED.test(one));
    const filled = at.length === 0 && /^errors?$/.test(name) ? choicesIn(shape).ordinary[0] : undefined;
    const wishes = [
      /^(ok|success(ful)?|succeeded)$/i.test(name) ? false : undefined,
      isOutcome ? members.find((one) => FAILED.test(one)) : undefined,
      filled && filled.kind !== "enum" ? typicalOf(filled, name) : undefined,
    ];
    const value = wishes.find((wish) => wish !== undefined && wish !== object[name] && accepts(shape, wish));
    return value === undefined ? [] : [{ at: [...at, name], kind: "failed", value }];
  });
}

function alternatives(shape: Shape, own: Branch, value: Json, at: ReplyChange["at"]): ReplyChange[] {
  const name = String(at.findLast((key) => typeof key === "string") ?? "");
  const stated = choicesIn(shape).all.filter((branch) => !branch.implied);
  return stated.slice(0, MAX_MEMBERS_TRIED).flatMap((branch): ReplyChange[] => {
    if (branch.kind === "enum") {
      const others = branch.values
        .filter((member) => member !== value && !FAILED.test(String(member)))
        .slice(0, MAX_MEMBERS_TRIED);
      return others.map((member) => ({ at, kind: member === null ? "null" : "member", value: member }));
    }
    const other = branch === own ? undefined : typicalOf(branch, name);
    const kind = at.length === 0 && tellsFailure(other) ? "failed" : "branch";
    return other === undefined ? [] : [{ at, kind, value: other }];
  });
}

/** The reply with each change whose place is still there, and which keeps it within the schema. */
export function withChanges(schema: SchemaOrBoolean, reply: Json, changes: readonly ReplyChange[]): Json {
  const shape = normalise(schema);
  const all = changes.reduce((body, change) => changed(body, change.at, change.value), reply);
  if (accepts(shape, all)) return all;
  return changes.reduce((body, change) => {
    const next = changed(body, change.at, change.value);
    return accepts(shape, next) ? next : body;
  }, reply);
}

function changed(holder: Json, [key, ...rest]: ReplyChange["at"], value: Json | undefined): Json {
  if (key === undefined) return value ?? null;
  if (Array.isArray(holder) && typeof key === "number" && key < holder.length) {
    return holder.with(key, changed(holder[key] as Json, rest, value));
  }
  if (!isRecord(holder) || typeof key !== "string") return holder;
  // Only an error is ever added, and only at the top.
  if (!Object.hasOwn(holder, key) && (rest.length > 0 || !/^errors?$/.test(key))) return holder;
  if (rest.length === 0 && value === undefined) return without(holder, [key]);
  return withMember(holder, key, changed(holder[key] as Json, rest, value));
}
