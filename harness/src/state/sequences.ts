import type { Json } from "@toolpact/core";
import { attempt } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import { isCostly } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { aim } from "../inputs/ground.js";
import { freshen, plain } from "../inputs/plain.js";
import { anotherOf } from "../inputs/reach.js";
import type { Row } from "../knowledge/columns.js";
import { probeOf } from "./probes.js";
import { readBack } from "./read-back.js";
import { relatedTo } from "./related.js";

const FOLLOWERS = 5;
const SHARE_OF_SEQUENCES = 0.2;

/** Makes a thing, puts it through the writers that take it, and reads it after each. Short sequences come first. */
export async function trySequences(creator: Target): Promise<void> {
  const first = await create(creator);
  if (!first?.row) return;
  const { row } = first;
  const followers = relatedTo(creator)
    .filter((other) => other.writes && other.reported && stepFor(other, row) !== undefined)
    .slice(0, FOLLOWERS);

  const budget = SHARE_OF_SEQUENCES * creator.run.runs;
  const sequences = followers.map((follower) => [follower]);
  for (const [index, sequence] of sequences.entries()) {
    if (index >= budget) return;
    const worked = await play(creator, sequence);
    if (worked && sequence.length < 4) sequences.push(...followers.map((follower) => [...sequence, follower]));
  }
}

async function create(creator: Target): Promise<Exchange | undefined> {
  const model = creator.random.pick(creator.successes.slice(0, 3));
  if (model === undefined || !creator.callable) return undefined;
  const exchange = await attempt(creator, anotherOf(creator, model));
  return exchange.worked ? exchange : undefined;
}

/** Returns whether the last step worked. */
async function play(creator: Target, sequence: Target[]): Promise<boolean> {
  const created = await create(creator);
  let row = created?.row;
  let last: Exchange | undefined;
  for (const writer of sequence) {
    const input = row && stepFor(writer, row);
    if (input === undefined || !writer.callable || isCostly(writer, input)) return false;
    last = await attempt(writer, input);
    if (!last.worked) break;
    row = { cells: last.row?.cells ?? new Map(), parent: row };
  }
  if (!last) return false;
  if (last.worked) await readBack({ ...last, row }, true);
  for (const reader of creator.shownBy) {
    if (!last.worked || !last.target.shownBy.has(reader)) await probeOf(reader, row)?.look();
  }
  return last.worked;
}

function stepFor(writer: Target, row: Row): Json | undefined {
  const { random, successes, supply } = writer;
  const shape = random.pick([supply.shapes.least, supply.shapes.most, random.pick(supply.covering)]) ?? {};
  for (const input of [plain(writer, shape), freshen(writer, successes[0] ?? plain(writer, supply.shapes.least))]) {
    const aimed = aim(writer, input, row);
    if (aimed !== input) return aimed;
  }
  return undefined;
}
