import { attempt } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import { MARKER } from "../engine/random.js";
import { freshen } from "../inputs/plain.js";
import { type Facts, factsIn } from "./facts.js";
import { type Probe, probeOf, probesFor } from "./probes.js";

const WATCHERS = 8;

/** Measures what a batch of writes left behind. */
export interface Gauge {
  name: string;
  probe?: Probe;
  start(): Promise<void>;
  /** How far each measure has moved since `start`. Their names begin with the gauge's. */
  read(writes: Exchange[]): Promise<Map<string, number>>;
}

/** One gauge for each reader that may show a write, and one for the writer's own answer, which often holds a total. */
export function gaugesFor({ target, input, row }: Exchange): Gauge[] {
  const own = async (): Promise<Facts> => factsIn(await attempt(target, freshen(target, input)));
  const probes = probesFor(target, row, target.shownBy.size > 0 ? target.shownBy.size + 1 : WATCHERS);
  const readers = probes.map((probe) => gauge(probe.name, probe.look, probe));
  return target.shownBy.size > 0 || target.run.subject.observe ? readers : [...readers, gauge("its own answer", own)];
}

function gauge(name: string, look: () => Promise<Facts>, probe?: Probe): Gauge {
  let before: Facts = new Map();
  return {
    name,
    ...(probe && { probe }),
    async start() {
      before = await look();
    },
    async read(writes) {
      const after = await look();
      const moves = new Map<string, number>();
      if (after.size === 0) return moves;
      if (probe) moves.set(`${name}: the number of writes shown`, await countShown(writes, after, probe));
      for (const [at, values] of after) {
        const [now, then] = [values, before.get(at)].map((one) => (one?.length === 1 ? one[0] : undefined));
        if (typeof now !== "number" || typeof then !== "number" || probe?.volatile.has(at)) continue;
        if (!/(version|revision|batch|flush)/i.test(at))
          moves.set(`${name}: ${at}`, Number((now - then).toPrecision(9)));
      }
      return moves;
    },
  };
}

/** A reader that shows one thing at a time is asked about each write. */
async function countShown(writes: Exchange[], facts: Facts, { reader, aimed, input }: Probe): Promise<number> {
  let count = 0;
  for (const write of writes) {
    const own = aimed && reader ? probeOf(reader, write.row) : undefined;
    const asked = JSON.stringify(own?.input ?? input);
    const seen = JSON.stringify([...(own && asked !== JSON.stringify(input) ? await own.look() : facts)]);
    const markers = JSON.stringify(write.input).match(MARKER) ?? [];
    const ownMarkers = markers.filter((marker) =>
      writes.every((other) => other === write || !JSON.stringify(other.input).includes(marker)),
    );
    if (ownMarkers.some((marker) => seen.includes(marker))) count++;
  }
  return count;
}
