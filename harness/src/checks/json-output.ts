import { isEcho } from "../text/refusals.js";
import type { Check } from "./check.js";

/** What JavaScript makes of a value that has no text of its own. */
const LOST_VALUE =
  /\[object (?:Object|Promise|Map|Set)]|Invalid Date|(?<=^|[:=$] ?)(?:NaN|-?Infinity|undefined)(?=\.?$|[,%])/m;
const MAX_PROSE = 2_000;

export const jsonOutput: Check = {
  id: "json-output",
  inspect(exchange) {
    const { flaw, prose } = exchange;
    if (flaw) return { cause: flaw.replace(/\[\d+]|-?Infinity|NaN/g, ""), severity: "error", message: flaw };
    const [lost] = (prose && prose.length < MAX_PROSE && LOST_VALUE.exec(prose)) || [];
    if (!lost || isEcho(exchange, lost)) return undefined;
    return {
      cause: "text",
      severity: "warning",
      message: `The answer's text holds "${lost}" where a value belongs.`,
      actual: prose,
    };
  },
};
