import { isDeepStrictEqual } from "node:util";
import { type Contract, isRecord } from "@toolpact/core";
import { pointerTo } from "@toolpact/schema/internal";
import { breaking, type Detail, grown, reworded } from "./change.js";
import { changed } from "./quote.js";

/** What changed in a tool outside its schemas. */
export function* toolChanges(before: Contract, after: Contract): Generator<Detail> {
  if (before.effect !== after.effect) {
    yield after.effect === "write"
      ? breaking("/effect", "The tool only read, and now writes.")
      : grown("/effect", "The tool wrote, and now only reads.");
  }
  // A read changes nothing however often it runs, so the flag says nothing about one.
  if (after.effect === "write" && before.idempotent && !after.idempotent) {
    yield breaking("/idempotent", "The tool is no longer idempotent, so a retry may write twice.");
  }
  if (before.effect === "write" && after.effect === "write" && !before.idempotent && after.idempotent) {
    yield grown("/idempotent", "The tool is now idempotent.");
  }
  if (before.description !== after.description) {
    yield reworded("/description", changed("description", before.description, after.description));
  }
  for (const [code, was, is] of differences(before.errors, after.errors)) {
    const path = pointerTo("/errors", code);
    if (was === undefined) yield grown(path, `The error ${code} was added.`);
    else if (is === undefined) yield grown(path, `The error ${code} is no longer declared.`);
    else yield reworded(path, changed(`description of ${code}`, was, is));
  }
  if (!isDeepStrictEqual(before.examples ?? [], after.examples ?? [])) {
    yield reworded("/examples", "The examples changed.");
  }
  for (const [name, was, is] of differences(labelsOf(before), labelsOf(after))) {
    yield reworded(pointerTo("/listed", name), changed(name, was, is));
  }
}

/** What an MCP client shows or acts on beside the contract, with the protocol's defaults filled in. */
function labelsOf({ listed = {} }: Contract): Record<string, unknown> {
  const {
    title,
    destructiveHint = true,
    openWorldHint = true,
  } = isRecord(listed.annotations) ? listed.annotations : {};
  return { title: listed.title ?? title, destructiveHint, openWorldHint };
}

function differences(before: object = {}, after: object = {}): [key: string, was: unknown, is: unknown][] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((key) => !isDeepStrictEqual(was.get(key), is.get(key)))
    .map((key) => [key, was.get(key), is.get(key)]);
}
