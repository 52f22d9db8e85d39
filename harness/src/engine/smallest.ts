import type { Json } from "@toolpact/core";
import { shrink } from "@toolpact/generate";
import type { Target } from "./target.js";

const DEFAULT_TRIES = 150;
const BUDGET_MS = 3_000;

/** The smallest valid input that still fails in the same way, as far as a bounded search gets. */
export async function smallest(
  target: Target,
  input: Json,
  stillFails: (candidate: Json) => Promise<boolean>,
  tries = DEFAULT_TRIES,
): Promise<Json> {
  const deadline = performance.now() + BUDGET_MS;
  const tried = new Set<string>();
  let best = input;
  for (let improved = true; improved; ) {
    improved = false;
    for (const candidate of shrink(target.schema, best) as Iterable<Json>) {
      if (tried.size >= tries || performance.now() > deadline || !target.callable) return best;
      const text = JSON.stringify(candidate);
      if (tried.has(text)) continue;
      tried.add(text);
      improved = await stillFails(candidate);
      if (!improved) continue;
      best = candidate;
      break;
    }
  }
  return best;
}
