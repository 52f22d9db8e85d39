import type { Exchange } from "../engine/exchange.js";
import { wantsKnown } from "../inputs/ground.js";
import { type Leaf, leavesOf } from "../inputs/leaves.js";
import type { Known } from "../knowledge/columns.js";
import { isTrusted } from "../knowledge/sources.js";

const MAX_STEPS = 8;
const DISTINCTIVE = 6;

/** The earlier writes that made what a call's input names, and those that then touched any of it, in their order. */
export function historyOf(call: Exchange): Exchange[] {
  const { writes } = call.target.run;
  const before = (step: Exchange): Exchange[] =>
    writes.includes(step) ? writes.slice(0, writes.indexOf(step)) : writes;
  const chain = new Set([call]);
  for (const step of chain) {
    const earlier = before(step);
    for (const leaf of chain.size <= MAX_STEPS ? leavesOf(step.input) : []) {
      const maker = earlier.find((write) => holds(write, step, leaf));
      if (maker) chain.add(maker);
    }
  }

  const touches = (write: Exchange): boolean =>
    [...chain].some((step) => leavesOf(step.input).some((leaf) => holds(write, step, leaf)));
  const touching = before(call).filter((write) => !chain.has(write) && touches(write));
  // Where there are too many, each tool's latest write matters most.
  const latestOfEach = new Map(touching.map((write) => [write.target, write])).values();
  const kept = [...new Set([...chain, ...latestOfEach, ...touching.toReversed()])].slice(1, MAX_STEPS + 1);
  return before(call).filter((write) => kept.includes(write));
}

/** Whether a write gave or took the value that a step has at `leaf`. */
function holds({ row, target: writer }: Exchange, { target }: Exchange, { at, value }: Leaf): boolean {
  const field = target.fields.get(at);
  if (!field || !row || (field.free && writer === target) || !wantsKnown(target, field)) return false;
  // A long id means the same thing wherever it stands. A short one does only in a column that is known to suit.
  if (String(value).length >= DISTINCTIVE && field.identifies) return [...row.cells.values()].includes(value as Known);
  return field.sources.some((source) => isTrusted(source) && String(row.cells.get(source.column)) === String(value));
}
