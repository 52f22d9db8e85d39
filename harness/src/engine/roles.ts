import { type Contract, isRecord } from "@toolpact/core";
import { wordsOf } from "../knowledge/words.js";

/** What a tool's name suggests. This only decides the order and the company in which tools are called. */
const VERBS = {
  reads: /^(get|list|read|search|find|fetch|show|lookup|describe|view|count|retrieve|browse)$/,
  lists: /^(list|all|count|stat|summary|status)$/,
  creates: /^(create|add|new|insert|put|write|save|register|open|start|make|post|set|store)$/,
  changes: /^(update|edit|replace|mark|send|next|claim|take|pop|and|or)$/,
  destroys:
    /^(delete|remove|clear|reset|purge|drop|destroy|wipe|erase|truncate|move|rename|archive|cancel|close|revoke)$/,
};

export const does = ({ name }: { name: string }, role: keyof typeof VERBS): boolean =>
  wordsOf(name).some((word) => VERBS[role].test(word));

/** Many servers mark nothing as read-only. Their `get_…` and `list_…` tools still show what the others wrote. */
export function seemsToWrite(contract: Contract): boolean {
  if (contract.effect === "read") return false;
  const hints = contract.listed?.annotations;
  if (contract.idempotent || (isRecord(hints) && hints.readOnlyHint === false)) return true;
  return (
    !does(contract, "reads") || does(contract, "creates") || does(contract, "changes") || does(contract, "destroys")
  );
}
