import type { Json } from "@toolpact/core";
import { learnKey } from "../learn/learner.js";
import type { Field } from "../model/field.js";
import type { Exchange, Plan } from "../scenario.js";
import { leavesOf, objectOf, withProperty } from "../values/leaves.js";
import { withDeclaredKeys } from "./declared-keys.js";
import type { Explorer } from "./explorer.js";
import { anotherOf, ground, withKeys } from "./ground.js";
import { newText, plain } from "./plain.js";

const ATTEMPTS = 16;
/** Another input seldom helps a tool that can't read a made-up reply. */
const STUMBLES = 4;
const UNLIKELY_NUMBER = 987_654;

/** Looks for an input that works, and then finds out which of its fields are keys. */
export function* reach(explorer: Explorer, given: Json[]): Plan {
  yield* firstSuccess(explorer, given);
  yield* survey(explorer);
}

export function* firstSuccess(explorer: Explorer, given: Json[], most = Number.POSITIVE_INFINITY): Plan {
  const experience = explorer.known.of(explorer.tool);
  for (const input of given) if (explorer.within(0.3) && explorer.claim(input)) yield* explorer.send([input]);
  const tried = new Set<string>();
  for (const input of attempts(explorer)) {
    if (experience.reached || tried.size >= (experience.traffic.stumble ? Math.min(most, STUMBLES) : most)) break;
    if (tried.size < tried.add(JSON.stringify(input)).size) yield* explorer.send([input]);
  }
}

function* attempts(explorer: Explorer): Iterable<Json> {
  const { tool, known, random, repairs } = explorer;
  const { least, most } = tool.shapes;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const shape = attempt < 3 || attempt % 3 === 1 ? least : attempt % 3 === 0 ? most : random.pick(tool.covering);
    const input = plain(explorer, shape ?? least);
    const wanted = (field: Field): boolean => !known.isFree(field) && random.chance(field.identifies ? 0.9 : 0.6);
    // A write may be there to make something new, so it tries new values first.
    const isBare = attempt === (tool.writes ? 0 : 1);
    const grounded = isBare ? input : ground(explorer, input, attempt < 4 ? { greedy: true } : { wanted });
    yield grounded;
    if (!isBare && attempt < 6) yield* withDeclaredKeys(explorer, grounded).slice(0, 4);
    const repaired = attempt > 1 ? repairs.next() : undefined;
    if (repaired !== undefined && tool.accepts(repaired)) yield repaired;
  }
}

/** Once for each tool that is reached: which fields are keys, and whether it takes all its fields at once. */
export function* survey(explorer: Explorer): Plan {
  const { tool, known } = explorer;
  const first = known.of(tool).successes[0]?.input;
  if (first === undefined || explorer.full !== undefined) return;
  explorer.full = first;
  const unknown = [...tool.fields.values()].filter((field) => field.takes && known.isFree(field) === undefined);
  for (const field of unknown) yield* tryMadeUp(explorer, field, (input) => input);
  // A write may have been refused for repeating itself, and not for this field.
  for (const field of tool.writes && tool.fields.size > 1 ? unknown : [])
    if (known.isFree(field) === false) yield* tryMadeUp(explorer, field, (input) => anotherOf(explorer, input));

  const all = withKeys(explorer, plain(explorer, tool.shapes.most));
  const isIdleKey = (name: string): boolean => {
    const field = tool.fields.get(`/${name}`);
    return field !== undefined && known.isFree(field) === false && !field.required;
  };
  const withoutKeys = Object.fromEntries(Object.entries(objectOf(all)).filter(([name]) => !isIdleKey(name)));
  for (const optional of [all, withoutKeys]) {
    const input = { ...objectOf(optional), ...objectOf(tool.writes ? anotherOf(explorer, first) : first) };
    const [exchange] = explorer.within(1) && explorer.claim(input) ? yield* explorer.send([input]) : [];
    if (!exchange?.worked) continue;
    explorer.full = input;
    return;
  }
}

/** Tries a made-up value in a field, beside values that work. A field that refuses it is a key. */
function* tryMadeUp(explorer: Explorer, field: Field, renew: (input: Json) => Json): Plan {
  const { tool, known } = explorer;
  if (!explorer.within(0.7)) return;
  const successes = known.of(tool).successes.map(({ input }) => input);
  const holds = (input: Json): boolean => leavesOf(input).some(({ at }) => at === field.at);
  const madeUp = field.takes === "string" ? newText(explorer, field) : [UNLIKELY_NUMBER].find(field.fits);
  const value = madeUp ?? leavesOf(tool.shapes.most).find(({ at }) => at === field.at)?.value;
  const start = renew(successes.find(holds) ?? successes[0] ?? {});
  const isNewList = field.at.endsWith("/*") && !holds(start);
  const input = isNewList
    ? withProperty(start, field.at.slice(0, -2), [value ?? null])
    : withProperty(start, field.at, value);
  if (!holds(input) || !tool.accepts(input)) return;
  const [{ worked, outcome, withheld }] = (yield* explorer.send([input])) as [Exchange];
  if (withheld) return;
  // A crash says that the value got in.
  const free = worked || outcome.kind === "crashed";
  known.noteFree(field, free);
  if (free) for (const source of known.sourcesOf(field)) Object.assign(source, { wins: 0, misses: 0 });
  else
    for (const leaf of successes.flatMap((one) => leavesOf(one)))
      if (leaf.at === field.at) learnKey(known, tool, field, leaf.value);
}
