import type { Json } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";
import type { Target } from "../engine/target.js";
import { leavesOf } from "../inputs/leaves.js";
import { wordsOf } from "../knowledge/words.js";
import type { Severity } from "../report.js";
import { headline, withoutValues } from "../text/cause.js";
import { isDeath, isDeclared, isEcho } from "../text/refusals.js";
import { type RuntimeError, runtimeErrorIn } from "../text/runtime-errors.js";
import type { Check } from "./check.js";

/** The errors of a tool that runs what it is given are its caller's. */
const RUNS_INPUT =
  /\b(script|sql|snippet|javascript|python|eval|evaluate|exec|execute|repl|shell|command|interpreter)\b/;
/** A tool that hands back stored text may be handing back someone else's stack trace. */
const QUOTES_TEXT = /\b(log|file|error|exception|trace|stacktrace|crash|incident|issue|content|document|page|output)\b/;
const PARSES_INPUT = /regex|regular expression|json|pars|decod|valid|pattern|expression|sql|url/i;

export const noCrash: Check = {
  id: "no-crash",
  inspect(exchange) {
    const { outcome, input, text } = exchange;
    if (isDeath(outcome))
      return {
        cause: "death",
        severity: "error",
        message: headline(text).replace(" Its stderr ends:", ""),
        actual: text.slice(-600),
      };
    const said = suspectText(exchange);
    const error = said === undefined ? undefined : runtimeErrorIn(withEchoesOnOneLine(said, input));
    const severity = outcome.kind === "crashed" ? "error" : error && severityOf(error, exchange);
    if (said === undefined || !severity) return undefined;
    // One parser words its complaint in many ways, and one missing value is known by the property read from it.
    const property = /\(reading '(\w+)'\)/.exec(said)?.[1];
    const detail = property && !JSON.stringify(input).includes(property) ? property : "";
    return {
      cause: error?.kind === "parser" ? "parser" : `${withoutValues(upTo(error, said), input)} ${detail}`,
      severity,
      message: `${outcome.kind === "crashed" ? "It threw" : "It answered with a runtime's error"}: ${headline(said)}`,
      expected: "a result, or a refusal that says what to change",
      actual: said,
    };
  },
};

/** What follows a runtime's fixed words is the offending value, perhaps garbled past recognition. */
function upTo(error: RuntimeError | undefined, text: string): string {
  const line = headline(text);
  return error && line.includes(error.phrase) ? line.slice(0, line.indexOf(error.phrase) + error.phrase.length) : text;
}

/** Our own line breaks, coming back, must not make the rest of a message look like a line of its own. */
function withEchoesOnOneLine(text: string, input: Json): string {
  const broken = leavesOf(input).flatMap(({ value }) =>
    typeof value === "string" && /[\r\n]/.test(value) ? [value] : [],
  );
  return broken.reduce((rest, value) => rest.replaceAll(value, () => value.replace(/[\r\n]/g, " ")), text);
}

/** "amber is not defined" is about our value, where the runtime's version is about a variable. */
function isAboutInput(phrase: string, { input }: Exchange): boolean {
  const subject = /([\w$]+) is not defined$/.exec(phrase)?.[1];
  return leavesOf(input).some(({ value }) => String(value) === subject);
}

function suspectText({ outcome, text, admits, prose }: Exchange): string | undefined {
  if (outcome.kind !== "returned") return outcome.kind === "crashed" || outcome.kind === "refused" ? text : undefined;
  return (
    admits ??
    (prose && /^(\w*(Error|Exception)\b|Traceback |panic: |java\.|thread '|Cannot )/.test(prose) ? prose : undefined)
  );
}

function severityOf({ kind, bare, phrase }: RuntimeError, exchange: Exchange): Severity | undefined {
  const { target, outcome } = exchange;
  if (isEcho(exchange, phrase) || isAboutInput(phrase, exchange)) return undefined;
  const stored = outcome.kind === "returned" && QUOTES_TEXT.test(wordsOf(target.name).join(" "));
  if (stored || RUNS_INPUT.test(namesOf(target))) return kind === "sure" && !stored ? "warning" : undefined;
  if (kind === "sure") return "error";
  if (isDeclared(exchange)) return undefined;
  if (kind === "doubtful") return "warning";
  return bare ||
    !PARSES_INPUT.test(
      JSON.stringify([target.name, target.contract.description, target.schema.properties], withoutPatterns),
    )
    ? "error"
    : undefined;
}

const namesOf = ({ name, fields }: Target): string => wordsOf([name, ...fields.keys()].join(" ")).join(" ");
const withoutPatterns = (key: string, value: unknown): unknown =>
  key === "pattern" && typeof value === "string" ? undefined : value;
