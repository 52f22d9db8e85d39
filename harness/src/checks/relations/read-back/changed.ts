import { named, reads, spelling } from "../../../model/cells.js";
import { claims, is, isOwnName, nounsOf, toldOf, upserts } from "../../../model/deeds.js";
import { saysNothingDone } from "../../../model/failures.js";
import type { Field } from "../../../model/field.js";
import { wordsOf } from "../../../model/words.js";
import { instantIn } from "../../../read/instants.js";
import { holdsWords, keyOf, type Row, tidy, unlabelledIn, valuesOf } from "../../../read/row.js";
import { mentions } from "../../../read/rows.js";
import type { Exchange } from "../../../scenario.js";
import { leavesOf, type Scalar } from "../../../values/leaves.js";
import { markersIn } from "../../../values/markers.js";
import type { Breach, Verdict } from "../relation.js";
import { bystanderLost, targetsIn } from "./target.js";
import { cellsShowing, holds, itemsIn, recordsIn, type Sent, subjectsOf, type Trip } from "./trip.js";
import { describeCells, matchOf } from "./value.js";

const KEPT = "other fields kept";

/** One record, as one look showed it before a write and after it. */
interface Change {
  was: Row;
  now: Row;
  before: Exchange;
  after: Exchange;
}

/** A write to something that exists changes what it is told to, and nothing else. */
export function* changed(trip: Trip): Iterable<Verdict> {
  const { write, views } = trip;
  const { tool } = write;
  const all = itemsIn(write)[0] ?? [];
  const subjects = subjectsOf(all, tool);
  const changes = views.flatMap(({ before, after }) =>
    targetsIn(before, write).flatMap((was): Change[] => {
      const placed = recordsIn(after).filter(({ place }) => place === was.place);
      const isRenamed = (row: Row): boolean =>
        !recordsIn(before).some((old) => keyOf(old) === keyOf(row)) &&
        all.some(({ value }) => markersIn(value).length > 0 && !holds(was, value) && keyOf(row) === value);
      const now =
        placed.find((row) => keyOf(row) === keyOf(was)) ??
        placed.find(isRenamed) ??
        targetsIn(after, write).find(({ place }) => place === was.place);
      return before && now ? [{ was, now, before, after }] : [];
    }),
  );
  if (changes.length === 0) return;
  const sent = all.filter((one) => !subjects.some(({ value }) => value === one.value));
  const verdicts = sent.flatMap((one) => [...applied(one, changes, trip)]);
  // A tool that only says that it creates may pass over what exists. If it updates one field, it updates them all.
  const isSecondMaking = is(tool, "makes") && !upserts(tool);
  if (!isSecondMaking || verdicts.some(({ breach }) => !breach)) yield* verdicts;
  if (is(tool, "finishes") && sent.every(({ field }) => !field?.choices.length)) yield* finished(changes, write);
  const isUpdate = is(tool, "updates") || (!isSecondMaking && verdicts.some(({ breach }) => !breach));
  if (upserts(tool) ? !claims(toldOf(tool), "patches") : !(isUpdate || is(tool, "adds"))) return;
  const breaches = [
    ...changes.flatMap((change) => [...disturbed(change, all, write), wipedUnlabelled(change, trip)]),
    spread(sent, trip),
    bystanderLost(trip),
  ];
  yield* [undefined, ...breaches].map((breach) => ({ about: KEPT, breach }));
}

function* applied(sent: Sent, changes: Change[], { write, views, earlier }: Trip): Iterable<Verdict> {
  const { tool } = write;
  // A server may show a number in other units, so one that it had already would look stuck.
  const isOld = ({ name, value }: Sent): boolean => name === sent.name && value === sent.value;
  if (typeof sent.value === "number" && earlier.slice(-1).some((one) => itemsIn(one).flat().some(isOld))) return;
  const seen = changes.flatMap((change) => {
    const cells = [...new Set([change.was, change.now].flatMap((row) => cellsShowing(sent, row, tool)))];
    // `categories: 3` counts what `category` names.
    const isCount =
      typeof sent.value === "string" && valuesOf(change.now, cells).some((value) => typeof value === "number");
    return cells.length > 0 && !isCount
      ? [{ ...change, cells, old: matchOf(sent, change.was, cells), match: matchOf(sent, change.now, cells) }]
      : [];
  });
  if (seen.some(({ old }) => old === "same")) return;
  const shifted = seen.find(({ match }) => match === "shifted");
  if (!shifted && seen.some(({ match }) => match === "same")) return yield { about: sent.label };
  const isStuck = ({ was, now, cells, match }: (typeof seen)[number]): boolean =>
    match === "empty" || (match === "other" && valuesOf(was, cells).join() === valuesOf(now, cells).join());
  const wrong = shifted ?? (seen.every(isStuck) ? seen[0] : undefined);
  // The value may be that of something else, which a look shows apart.
  const isElsewhere = views.some(
    ({ before, after }) =>
      before &&
      !mentions(before, String(sent.value)) &&
      mentions(after, String(sent.value)) &&
      !changes.some((one) => one.after === after),
  );
  const fieldWords = new Set([...tool.fields.values()].flatMap(({ words }) => words));
  const isOfPart = [...nounsOf(tool)]
    .slice(
      is(tool, "makes") && !subjectsOf(itemsIn(write)[0] ?? [], tool).some(({ name }) => isOwnName([name])) ? 0 : 1,
    )
    .some((noun) => !fieldWords.has(noun) && !wrong?.cells.some((cell) => wordsOf(cell).includes(noun)));
  if (!wrong || isElsewhere || isOfPart || !(is(tool, "updates") || is(tool, "makes") || upserts(tool) || shifted))
    return;
  const { now, was, cells, before, after } = wrong;
  const isExcused =
    claims(tool.contract.description, "defers") ||
    (!shifted && saysNothingDone(write.text) && !mentions(write, keyOf(was) ?? "")) ||
    (sent.value === 0 && /\b0\b/.test(sent.field?.description ?? ""));
  yield {
    about: sent.label,
    breach: {
      // A write that is lost whole would otherwise be reported once for each of its fields.
      cause: shifted || isExcused ? sent.label : "not saved",
      severity: isExcused ? "warning" : "error",
      message: shifted
        ? `The ${sent.label} that it was given is shown as another instant.`
        : `It reports success, and ${after.tool.name} doesn't show the new ${sent.label}.`,
      expected: `${sent.label}: ${sent.value}`,
      actual: describeCells(now, cells, sent.label),
      rows: [was],
      row: now,
      evidence: [before, write, after],
    },
  };
}

/** `complete_task` changes a task's status. */
function* finished(changes: Change[], write: Exchange): Iterable<Verdict> {
  const statesOf = ({ was }: Change): string[] => [...was.cells.keys()].filter((cell) => named(cell, "state"));
  const open = changes.filter(
    (change) =>
      statesOf(change).length > 0 && !valuesOf(change.was, statesOf(change)).some((value) => reads(value, "final")),
  );
  const [first] = open;
  if (!first || nounsOf(write.tool).size !== 1 || /archive/.test(write.tool.name)) return;
  const breach: Breach = {
    severity: claims(write.tool.contract.description, "defers") ? "warning" : "error",
    message: `It reports success, and ${first.after.tool.name} shows no change.`,
    rows: [first.now],
    evidence: [first.before, write, first.after],
  };
  yield { about: statesOf(first)[0] ?? "", ...(changes.every(({ was, now }) => was.text === now.text) && { breach }) };
}

/** Where rows have no labels, a field is known by the value that an earlier write gave it. */
function wipedUnlabelled({ was, now, before, after }: Change, { write, earlier }: Trip): Breach | undefined {
  const { tool } = write;
  const sent = itemsIn(write).flat();
  if (claims(toldOf(tool), "replaces") && !claims(toldOf(tool), "patches")) return undefined;
  const shown = valuesOf(was, unlabelledIn(was)).map(tidy);
  const lost = earlier
    .flatMap((one) => itemsIn(one).flat())
    .find(
      ({ name, value, field }) =>
        field &&
        tool.fields.has(field.at) &&
        !named(name, "state") &&
        !sent.some((one) => one.name === name) &&
        shown.includes(tidy(value)) &&
        !holdsWords(now.text, value),
    );
  return (
    lost && {
      cause: `keeps ${lost.name}`,
      severity: "error",
      message: `It wipes ${lost.label}, which it was not sent.`,
      expected: `${lost.label}: ${lost.value}`,
      rows: [was],
      row: now,
      evidence: [before, write, after],
    }
  );
}

/** Tidying drops a number's sign. */
const isSame = (one: Scalar, other: Scalar): boolean =>
  tidy(one) === tidy(other) && Number(one) < 0 === Number(other) < 0;

function* disturbed({ was, now, before, after }: Change, sent: Sent[], write: Exchange): Iterable<Breach> {
  const { tool, input } = write;
  const told = toldOf(tool);
  const given = new Set(leavesOf(input).map(({ at }) => at));
  const cellsOf = (name: string): string[] => cellsShowing({ name }, was, tool);
  const touched = [...tool.fields.values()]
    .filter(({ at }) => given.has(at))
    .map(({ name }) => spelling(name))
    .concat(sent.map(({ name }) => name))
    .flatMap(cellsOf);
  const unsent = (cell: string): Field | undefined =>
    [...tool.fields.values()].find(
      ({ at, name, takes, choices }) =>
        (takes || choices.length > 0) && !given.has(at) && cellsOf(spelling(name)).includes(cell),
    );
  const isAdding = is(tool, "adds");
  if (claims(told, "replaces") && !claims(told, "patches")) return;
  for (const cell of was.cells.keys()) {
    const [old, current] = [valuesOf(was, [cell]), valuesOf(now, [cell])];
    if (
      old.length === 0 ||
      old.every((value) => current.some((one) => isSame(one, value))) ||
      cell.startsWith("#") ||
      named(cell, "derived")
    )
      continue;
    const isLost = markersIn(old).some((marker) => !markersIn(now.text).includes(marker));
    const field = unsent(cell);
    const isOwnList = isAdding && nounsOf(tool).has(cell) && isLost;
    const isPlain = nounsOf(tool).size <= 1 && is(tool, "updates");
    // An object of the caller's own keys may be replaced whole.
    const isWiped =
      sent.every((one) => one.field !== undefined || one.picks) &&
      current.length === 0 &&
      isPlain &&
      (isLost || sent.every(({ field: one, value }) => one?.required || markersIn(value).length > 0));
    if (isAdding ? !isOwnList : touched.includes(cell) || !(field || isWiped)) continue;
    // A new status, place or amount may bring other changes with it. New words don't.
    const isPromised =
      field !== undefined &&
      claims(told, "patches") &&
      !named(cell, "state") &&
      !instantIn(old[0]) &&
      !named(cell, "money");
    const mayFollow =
      !isLost &&
      !(isPromised || (field && /\bkeeps?\b/i.test(told) && !instantIn(old[0]))) &&
      sent.some(
        ({ field: one, value }) =>
          !subjectsOf(sent, tool).some((subject) => subject.value === value) &&
          (markersIn(value).length === 0 || (one?.identifies && !named(one.words.at(-1) ?? "", "titles"))),
      );
    const isDeclared = field?.notes.default !== undefined && !claims(told, "patches");
    const label = was.labels.get(cell) || "text";
    if (mayFollow && current.length > 0) continue;
    yield {
      cause: `keeps ${cell}`,
      severity: mayFollow || isDeclared ? "warning" : "error",
      message: isAdding
        ? `It replaces the ${label} that were there.`
        : `It ${current.length > 0 ? "changes" : "wipes"} ${label}, which it was not sent.`,
      expected: describeCells(was, [cell], label),
      actual: describeCells(now, [cell], label),
      rows: [was],
      row: now,
      evidence: [before, write, after],
    };
  }
}

/** The new value turns up in other records of the same list. */
function spread(sent: Sent[], { write, views }: Trip): Breach | undefined {
  for (const { before, after } of views) {
    const [target] = targetsIn(before, write);
    for (const one of sent.filter(
      ({ value }) => before && markersIn(value).length > 0 && !mentions(before, String(value)),
    )) {
      const isOld = (row: Row): Row | undefined =>
        recordsIn(before).find((old) => old.place === row.place && keyOf(old) === keyOf(row));
      const isOther = (row: Row): boolean =>
        row.place === target?.place && !targetsIn(before, write).some((own) => keyOf(own) === keyOf(row));
      const row = recordsIn(after).findLast(
        (other) => isOther(other) && isOld(other) && valuesOf(other, [one.name]).includes(one.value),
      );
      if (!before || !row || !target || markersIn(target.text).length === 0) continue;
      const message = `It also sets the ${one.label} of a record that it wasn't told to.`;
      return {
        cause: "others",
        severity: "error",
        message,
        row,
        rows: [isOld(row) as Row, target],
        evidence: [before, write, after],
      };
    }
  }
  return undefined;
}
