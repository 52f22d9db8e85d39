import { meet } from "./meet.js";
import { subtract } from "./subtract.js";
import type { Branch } from "./types.js";

const MAX_STEPS = 512;

/**
 * Works `also` and `excluded` into a branch's own fields, along one of the ways that multiplying them out would give.
 * `choose` picks the way at each fork. The result is a part of the branch; `undefined` if the way leads to no value.
 */
export function unfold(branch: Branch, choose: (ways: Branch[]) => Branch | undefined): Branch | undefined {
  let current: Branch | undefined = { ...branch, excluded: [] };
  for (let step = 0; current?.also[0] && step < MAX_STEPS; step++) {
    const rest: Branch = { ...current, also: current.also.slice(1) };
    const ways = current.also[0].branches.flatMap((other) => meet(rest, other) ?? []);
    current = choose(ways.filter((way) => way.kind !== "conflict"));
  }
  for (const excluded of branch.excluded) current &&= choose(subtract(current, excluded));
  return current;
}
