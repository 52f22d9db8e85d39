import type { Focus } from "../learn/knowledge.js";
import { onlyLooks } from "../model/deeds.js";
import { parametersOf } from "../model/parameters.js";
import { makes, namesOther } from "../propose/origins.js";
import { Stagehand } from "../propose/stagehand.js";
import type { Plan } from "../scenario.js";
import { leavesOf, mapLeaves, withValueAt } from "../values/leaves.js";
import { markersIn } from "../values/markers.js";

const MAX_FIELDS = 4;

/**
 * Makes rows that each hold one word in another field, and searches for it. No check can say how a search should rank
 * them, so `test` never asks. Two versions should agree, though.
 */
export function* ranking(focus: Focus): Plan {
  const { tool, known, random } = focus;
  const searches = [...new Set([...known.of(tool).shownBy, ...known.relatedTo(tool)])].flatMap((reader) => {
    const [query] = onlyLooks(reader) ? parametersOf(reader, "query") : [];
    return query ? [{ reader, at: query.field.at }] : [];
  });
  const hand = new Stagehand(focus);
  const model = searches.length > 0 && makes(tool, known) ? yield* hand.make(tool) : undefined;
  if (!model) return;
  const places = leavesOf(model.input).flatMap(({ at, value }) => {
    const field = tool.fields.get(at);
    return markersIn(value).length > 0 && (!field || !namesOther(tool, field, known)) ? [at] : [];
  });
  const word = random.marker();
  for (const place of [...new Set(places)].slice(0, MAX_FIELDS)) {
    let left = 1;
    hand.setAside();
    yield* hand.make(tool, (input) => mapLeaves(input, (value, at) => (at === place && left-- > 0 ? word : value)));
  }
  yield searches.flatMap(({ reader, at }) => {
    const usual = hand.lookWith(reader, { search: false });
    const input = usual === undefined ? undefined : withValueAt(usual, at, word);
    return input !== undefined && reader.accepts(input) ? [{ tool: reader.name, input }] : [];
  });
}
