import type { UpstreamExchange } from "@toolpact/core";
import { changesOf, type ReplyChange, typicalReply, withChanges } from "@toolpact/generate/internal";
import type { Focus } from "../learn/knowledge.js";
import { plain } from "../propose/plain.js";
import { bodyOf, targetsOf } from "../read/requests.js";
import { type Exchange, type Plan, perform } from "../scenario.js";
import { objectOf } from "../values/leaves.js";
import type { Check } from "./check.js";
import { leftBlank, withLargeNumbers } from "./upstream/blanks.js";
import { mishapIn, shouldShow, tripped, trippedByBare, unheeded, unmarked, unreadable } from "./upstream/misread.js";
import { smallerReplies, stagedIn, withReply } from "./upstream/staged.js";

const MAX_TARGETS = 4;
/** For each request: the share of a tool's inputs that its replies may take, and the changes that may be found to trip it. */
const SHARE = 0.3;
const MAX_CULPRITS = 3;
const OTHER_REPLIES = 3;

export const upstreamReply: Check = {
  id: "upstream-reply",
  stages: ["sending", "explored"],
  readsRequests: true,
  smaller: smallerReplies,

  *propose(focus) {
    const { calls } = focus.known.of(focus.tool).traffic;
    const targets = calls.flatMap((base) => targetsOf(base).map(({ sent }) => ({ base, sent })));
    const described = targets.filter(({ sent }) => sent.source === "described" && sent.schema);
    const distinct = described.filter(
      ({ sent }, index) => described.findIndex((one) => one.sent.operation === sent.operation) === index,
    );
    // Of a call that failed, the last reply is the one that it couldn't read.
    for (const { base, sent } of distinct.slice(0, MAX_TARGETS))
      if (base.worked || base.requests.at(-1) === sent) yield vary(focus, base, sent);
  },

  judge(exchanges, _, known) {
    const [control, ...others] = exchanges.flatMap((exchange) => stagedIn(exchange) ?? []);
    if (!control) return [];
    if (!control.exchange.worked || mishapIn(control.exchange, known))
      return unreadable(others.at(-1) ?? control, known);
    const noMark = unmarked(control, others);
    return [
      ...others.flatMap((other) => [...tripped(control, other, known), ...unheeded(control, other)]),
      ...exchanges.flatMap((exchange) => trippedByBare(control, exchange, known)),
      ...(noMark.some(({ severity }) => severity === "error") ? noMark : [...leftBlank(control, others), ...noMark]),
    ];
  },
};

function* vary(focus: Focus, base: Exchange, sent: UpstreamExchange): Plan {
  const { tool, known } = focus;
  const [schema = {}, body = null] = [sent.schema, bodyOf(sent)];
  const control = yield* perform(withReply(base, sent, body));
  const staged = stagedIn(control);
  if (!staged || !control.worked) return;
  if (mishapIn(control, known)) {
    const input = { ...objectOf(plain(focus, tool.shapes.most)), ...objectOf(base.input) };
    if (base.requests.at(-1) === sent && tool.accepts(input)) yield* perform({ ...withReply(base, sent, body), input });
    return;
  }

  if (sent.mayBeBare)
    yield* perform({ tool: tool.name, input: base.input, replies: [{ to: sent.operation, status: 204 }] });

  const large = withLargeNumbers(staged);
  if (large !== undefined) yield* perform(withReply(base, sent, large));

  // Many changes are tried at once, and a group that trips the tool is halved until one is left.
  const groups = groupsOf(changesOf(schema, body));
  let culprits = 0;
  for (let calls = SHARE * known.settings.runs; calls > 0 && culprits < MAX_CULPRITS; calls--) {
    const group = groups.shift();
    if (!group) break;
    const exchange = yield* perform(withReply(base, sent, withChanges(schema, body, group)));
    if (exchange.withheld || exchange.outcome.kind === "timed-out") return;
    const mishap = mishapIn(exchange, known, group[0]);
    const [change, ...more] = group as [ReplyChange, ...ReplyChange[]];
    if (more.length > 0 && (mishap || !exchange.worked))
      groups.unshift(group.slice(0, group.length >> 1), group.slice(group.length >> 1));
    if (more.length > 0 || !mishap || change.kind === "failed") continue;
    // A reply is read in one place, so one error says that it is read too strictly, and more would bury other findings.
    if (mishap[0] === "error" && change.kind !== "unlisted") return;
    culprits++;
  }
  for (let seed = 1; seed <= OTHER_REPLIES && shouldShow(staged); seed++) {
    yield* perform(withReply(base, sent, typicalReply(schema, { seed, examples: seed === 1 }) ?? null));
  }
}

/** Changes of one kind and depth, of which no two are at one place. The likeliest to be real come first. */
function groupsOf(changes: ReplyChange[]): ReplyChange[][] {
  const groups = new Map<string, ReplyChange[]>();
  const seen = new Map<string, number>();
  for (const change of changes) {
    const place = `${change.kind} ${change.at.join("/")}`;
    seen.set(place, (seen.get(place) ?? 0) + 1);
    const key = change.kind === "failed" ? place : `${change.kind} ${change.at.length} ${seen.get(place)}`;
    groups.set(key, [...(groups.get(key) ?? []), change]);
  }
  const rank = ([first]: ReplyChange[]): number =>
    ["failed", "null", "absent", "empty", "branch", "member", "unlisted"].indexOf(first?.kind ?? "");
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}
