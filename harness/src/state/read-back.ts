import { absorb } from "../engine/attempt.js";
import type { Exchange } from "../engine/exchange.js";
import { judge } from "../engine/judge.js";
import { MARKER } from "../engine/random.js";
import { send } from "../engine/send.js";
import type { Target } from "../engine/target.js";
import { leavesOf } from "../inputs/leaves.js";
import { changes, factsIn } from "./facts.js";
import { type Probe, probeOf, probesFor } from "./probes.js";

/** A tool's first writes are followed by many readers, to find those that show them. Later ones, by those alone. */
const SURVEYS = 2;
const SURVEYED = 10;
const FOLLOWERS = 3;
const FOLLOWED_WHEN_SPENT = 8;
const SHARE_READ_BACK = 0.3;
/** A write of a new form, such as the first with a null, is followed by every reader that shows it. */
const FORMS = 40;

const histories = new WeakMap<Target, { count: number; forms: Set<string> }>();

/** Calls the readers that may show a write, while it is still clear which write they would be choking on. */
export async function readBack(write: Exchange, always = false): Promise<void> {
  const { target, row } = write;
  const history = histories.get(target) ?? { count: 0, forms: new Set() };
  histories.set(target, history);
  const count = history.count++;
  const { forms } = history;
  const isNewForm = forms.size < FORMS && forms.size < formsIn(write).reduce((all, form) => all.add(form), forms).size;
  const thorough = always || isNewForm;
  if (count >= SURVEYS && !thorough && count > SHARE_READ_BACK * target.run.runs) return;
  const readers = [...target.shownBy].slice(0, thorough ? SURVEYED : FOLLOWERS);
  const probes =
    count < SURVEYS
      ? probesFor(target, row, SURVEYED)
      : readers.filter((reader) => thorough || !isSpent(reader, count)).map((reader) => probeOf(reader, row));

  for (const probe of probes) {
    if (!probe?.reader) continue;
    const { reader, input } = probe;
    const earlier = reader.richest;
    const answer = absorb(await send(reader, input));
    if (count < SURVEYS && shows(probe, answer, earlier)) target.shownBy.add(reader);
    await judge(answer);
  }
}

/** For each field: that it was left out, its choice, its empty value, or else only its type. */
function formsIn({ target, input }: Exchange): string[] {
  const given = new Map(leavesOf(input).map(({ at, value }) => [at, value]));
  return [...target.fields.values()].map(({ at, choices }) => {
    const value = given.get(at);
    return `${at}=${value && choices.length === 0 ? typeof value : value}`;
  });
}

/** Many writers may share one reader. Once it has had its calls, it follows only some of their writes. */
const isSpent = ({ heavy, calls, run }: Target, count: number): boolean =>
  (heavy || calls >= run.runs) && count % FOLLOWED_WHEN_SPENT > 0;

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
