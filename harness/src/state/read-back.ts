import { absorb } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import { judge } from "../engine/judge.js";
import { MARKER } from "../engine/random.js";
import { send } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { changes, factsIn } from "./facts.js";
import { type Probe, probeOf, probesFor } from "./probes.js";

/** A tool's first writes are followed by many readers, to find those that show them. Later ones, by those alone. */
const SURVEYS = 2;
const SURVEYED = 10;
const FOLLOWERS = 3;
const SHARE_READ_BACK = 0.3;

const counts = new WeakMap<Target, number>();

/** Calls the readers that may show a write, while it is still clear which write they would be choking on. */
export async function readBack(write: Exchange, always = false): Promise<void> {
  const { target, row } = write;
  const count = counts.get(target) ?? 0;
  counts.set(target, count + 1);
  if (count >= SURVEYS && !always && count > SHARE_READ_BACK * target.run.runs) return;
  const probes =
    count < SURVEYS
      ? probesFor(target, row, SURVEYED)
      : [...target.shownBy].slice(0, FOLLOWERS).map((reader) => probeOf(reader, row));

  for (const probe of probes) {
    if (!probe?.reader) continue;
    const { reader, input } = probe;
    const earlier = reader.richest;
    const answer = absorb(await send(reader, input));
    if (count < SURVEYS && shows(probe, answer, earlier)) target.shownBy.add(reader);
    await judge(answer);
  }
}

function shows({ aimed, volatile, input }: Probe, answer: Exchange, earlier: Exchange | undefined): boolean {
  if (!aimed) return earlier !== undefined && changes(factsIn(earlier), factsIn(answer), volatile).length > 0;
  if ([...answer.target.fields.values()].some(({ free, required }) => required && free === false))
    return answer.worked || answer.target.reached;
  const asked = JSON.stringify(input);
  const markers = JSON.stringify([answer.text, answer.data]).match(MARKER) ?? [];
  return (
    !earlier ||
    answer.outcome.kind !== "returned" ||
    markers.some((marker) => !asked.includes(marker)) ||
    hasOnlyKeys(answer)
  );
}

const hasOnlyKeys = ({ target }: Exchange): boolean =>
  [...target.fields.values()].every(({ required, identifies }) => !required || identifies);
