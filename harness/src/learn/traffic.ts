import type { UpstreamFailure } from "@toolpact/core";
import { hasStrayed } from "../read/bent.js";
import { carries, isMadeUp, kindOf, ownRequests, succeeded } from "../read/requests.js";
import { failureBehind, wasStoodIn } from "../read/served.js";
import type { Exchange } from "../scenario.js";
import { leavesOf } from "../values/leaves.js";
import { markersIn } from "../values/markers.js";

const KINDS_KEPT = 6;
const SLOW_MS = 1_500;

/** What one tool's web requests have shown. */
export class Traffic {
  /** For each run of operations that the stand-in accepted, the first call that made it, or the first that also worked. */
  readonly #kinds = new Map<string, Exchange>();
  /** The fields whose values have been seen in a request. */
  readonly sent = new Set<string>();
  /** The failures that it has waited long over, as one does that backs off and tries again. */
  readonly slowOver = new Set<UpstreamFailure>();
  /** A call that failed after a success which the stand-in made up. */
  stumble: Exchange | undefined;
  /** The first call that ended at a request which the description refuses. */
  refused: Exchange | undefined;
  /** Whether the stand-in has answered for its service, and not a sandbox's own code. */
  isStoodIn = false;

  get calls(): Exchange[] {
    return [...this.#kinds.values()];
  }

  add(exchange: Exchange): void {
    const { step, input, worked, valid, ms } = exchange;
    for (const reply of step.replies ?? []) if ("failure" in reply && ms > SLOW_MS) this.slowOver.add(reply.failure);
    const requests = ownRequests(exchange);
    if (step.replies || !valid || requests.length === 0 || requests.some(({ source }) => source === "live")) return;
    this.isStoodIn ||= wasStoodIn(exchange);
    if (failureBehind(exchange)) this.refused ??= exchange;
    const leaves = leavesOf(input);
    for (const { at, value } of leaves) {
      // Any text but a marker may stand in a request by chance, and a marker may have come by another field.
      const [marker] = this.sent.has(at) ? [] : markersIn(value);
      const isOwn = marker && leaves.every((other) => other.at === at || !markersIn(other.value).includes(marker));
      if (isOwn && requests.some((one) => carries(one, marker))) this.sent.add(at);
    }
    if (!requests.every(succeeded)) return;
    if (!worked && exchange.trouble !== "rate-limited" && requests.some(isMadeUp)) this.stumble ??= exchange;
    const kind = [...new Set(requests.map(kindOf))].join();
    const kept = this.#kinds.get(kind);
    if (kept ? !worked || kept.worked : this.#kinds.size >= KINDS_KEPT) return;
    if (!hasStrayed(exchange) || (worked && this.#kinds.size === 0)) this.#kinds.set(kind, exchange);
  }
}
