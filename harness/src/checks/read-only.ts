import type { Json } from "@toolpact/core";
import type { Focus } from "../learn/knowledge.js";
import { rowOfInput } from "../learn/learner.js";
import { needsInput } from "../model/tool.js";
import { aim, anotherOf } from "../propose/ground.js";
import { plain } from "../propose/plain.js";
import { probeOf, probesFor } from "../propose/probes.js";
import { nameOf, ownRequests, surelyWrites } from "../read/requests.js";
import type { Plan, Step } from "../scenario.js";
import { distinct } from "../values/leaves.js";
import type { Check } from "./check.js";
import { describeChange, intervalsIn, lastLook } from "./shared/looks.js";

const WATCHERS = 8;
const VARIANTS = 6;
const IDLE_LOOKS = 3;
/** Long enough for anything that counts seconds to give itself away. */
const TICK_MS = 1_100;

export const readOnly: Check = {
  id: "read-only",
  stages: ["untouched", "reached"],
  shrinks: "steps",
  once: true,
  propose: (focus) => (focus.tool.contract.effect === "read" ? [watch(focus)] : []),

  inspect(exchange) {
    const sent = exchange.tool.contract.effect === "read" && ownRequests(exchange).find(surelyWrites);
    return sent
      ? { cause: "request", severity: "error", message: `It says that it only reads, but it sends ${nameOf(sent)}.` }
      : undefined;
  },

  judge: (exchanges, tool, known) =>
    intervalsIn(exchanges, tool, known).flatMap((intervals) => {
      const interval = intervals.find(({ changed }) => changed.length > 0);
      if (!interval) return [];
      const { before, acts, after, changed } = interval;
      const message = `It says that it only reads, but calling it changes what ${after.tool.name} returns.`;
      return {
        cause: "changes",
        message,
        ...describeChange(interval, changed[0] as string),
        evidence: [before, ...acts, after],
      };
    }),

  controls(steps, tool, known) {
    const looks = lastLook(steps, tool, known);
    const idle = Array.from({ length: IDLE_LOOKS }, () => looks).flat();
    const first = steps.findIndex((step) => step.tool === tool.name);
    const late = looks.map((look) => ({ ...look, waitMs: TICK_MS }));
    return [...steps.slice(0, first), ...idle, ...steps.slice(first), ...idle, ...late];
  },

  elsewhere(steps, focus) {
    const { tool, known } = focus;
    const acts = steps.filter((step) => step.tool === tool.name);
    const reader = known.named(steps.at(-1)?.tool ?? "");
    const row = rowOfInput(known, tool, anotherOf(focus, acts[0]?.input ?? {}));
    const look = reader && probeOf(focus, reader, row)?.look;
    return look ? [look, ...acts.map((act) => ({ ...act, input: aim(focus, act.input, row) })), look] : steps;
  },
};

function* watch(focus: Focus): Plan {
  const { tool, known } = focus;
  const [base, ...variants] = inputsFor(focus);
  if (base === undefined) return;
  const probes = probesFor(focus, rowOfInput(known, tool, base), WATCHERS);
  const looks = probes.map(({ look }) => look);
  if (looks.length === 0) return;
  const seen = yield looks;
  for (const inputs of variants.length > 0 ? [[base], variants] : [[base]]) {
    seen.push(...(yield inputs.map((input): Step => ({ tool: tool.name, input }))));
    seen.push(...(yield looks));
    if (readOnly.judge?.(seen, tool, known).length === 0) continue;
    // Whatever changes now too is the doing of the clock or of another reader.
    for (let idle = 0; idle < IDLE_LOOKS; idle++) seen.push(...(yield looks));
  }
}

/** Several ways of asking about one thing that hasn't been read yet. Before any success, only the simplest call. */
function inputsFor(focus: Focus): Json[] {
  const { tool, known } = focus;
  const first = known.of(tool).successes[0]?.input;
  if (first === undefined) return needsInput(tool) ? [] : [tool.shapes.least];
  const base = anotherOf(focus, first);
  const row = rowOfInput(known, tool, base);
  const shapes = [tool.shapes.most, ...tool.covering.slice(0, VARIANTS)];
  return distinct([base, ...shapes.map((shape) => aim(focus, plain(focus, shape), row))]);
}
