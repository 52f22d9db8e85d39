import type { Exchange } from "../engine/exchange.js";
import type { Field } from "../inputs/fields.js";
import { type Leaf, leavesOf, objectOf } from "../inputs/leaves.js";
import type { Severity } from "../report.js";
import { withoutValues } from "../text/cause.js";
import { isDeclared } from "../text/refusals.js";
import { runtimeErrorIn } from "../text/runtime-errors.js";
import type { Check } from "./check.js";

const DEMANDS =
  /\b(is|are) required|missing (required|param|arg|field)|must be (provided|given|specified|set)|\brequired\b/i;
const RESTRICTS =
  /\b(must|should)( not| only)? (be|have|contain|match|exceed)|can(not|'t) (be|exceed|contain)|too (long|short|big|large|small|many|few)|out of range|exceeds|at (most|least)|invalid (argument|param|input|value)|validation (error|failed)/i;
/** "Too many" alone may be about today. These words give a rule that always holds. */
const STATES_RULE =
  /\b(must|should|can(not|'t)|at (most|least)|between|(max|min)(imum)?|limit|exceeds|out of range)\b/i;
const DISOWNS = /\b(invalid|unsupported|unknown|unrecogni[sz]ed|not (supported|implemented|valid|allowed))/i;
/** A refusal for the sake of the state, or of two fields together, which a schema could hardly have foreseen. */
const CONDITIONAL =
  /\b(not found|no such|exists?|already|either|both|unless|when|if|together|before|after|one of .{1,80} is required|balance|stock|available|remaining)\b/i;
const RELATES_FIELDS =
  /\b(either|together|mutually|(exactly|only|at (most|least)) one of|be (before|after|later than|earlier than))\b/i;
const DISOWNS_MEMBER = /\b(unsupported|unknown|unrecogni[sz]ed|unhandled|not (supported|implemented))\b/i;
/** "Not supported on the free plan" leaves the member good elsewhere. */
const QUALIFIES = /\b(for|with|from|on|in|by|to|yet)\b/i;
/** Validators disagree about these formats, and about the length of text beyond the basic plane. */
const DISPUTED = /\b(e-?mail|ur[il]|hostname|uuid|duration|emoji|base64)\b/i;
const BOUNDS = [
  "maximum",
  "minimum",
  "exclusiveMaximum",
  "exclusiveMinimum",
  "maxLength",
  "minLength",
  "maxItems",
  "minItems",
];

export const acceptsValid: Check = {
  id: "accepts-valid",
  inspect(exchange) {
    const { outcome, target, input, admits } = exchange;
    const refused =
      outcome.kind === "invalid-input" || (outcome.kind === "refused" && !outcome.faults && !isDeclared(exchange));
    const text = (refused ? exchange.text : admits)?.slice(0, 1_000);
    if (!text) return undefined;
    const named = fieldsNamedIn(text.replaceAll(`tool ${target.name}`, ""), [...target.fields.values()]);
    const severity =
      outcome.kind === "invalid-input" ? byValidator(text, named, exchange) : byHand(text, named, exchange);
    if (!severity) return undefined;
    return {
      cause: named[0]?.at ?? withoutValues(text, input),
      severity,
      message: `It refused input that its schema allows: ${text}`,
      expected: "a result, or a schema that states the rule",
    };
  },
};

const asWords = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\w-]+/g, " ")
    .trim()} `;

/** In the order of their first mention. */
function fieldsNamedIn(text: string, fields: Field[]): Field[] {
  const padded = asWords(text);
  const placeOf = ({ name }: Field): number => padded.indexOf(` ${name.toLowerCase()} `);
  return fields
    .filter((field) => !field.at.endsWith("*") && placeOf(field) >= 0)
    .sort((a, b) => placeOf(a) - placeOf(b));
}

function byValidator(text: string, named: Field[], { input }: Exchange): Severity {
  const astral = /[\u{10000}-\u{10ffff}]/u.test(JSON.stringify(input)) && /too (big|long)|at most|exactly/i.test(text);
  const disputed = named.some(({ schema }) => DISPUTED.test(String(schema.format)) && DISPUTED.test(text));
  const several = named.filter(({ at }) => at.lastIndexOf("/") === 0).length > 1;
  const acrossFields = RELATES_FIELDS.test(text) || (several && CONDITIONAL.test(text));
  return astral || disputed || acrossFields ? "warning" : "error";
}

/** An author's own words are an error only where they contradict something that the schema says. */
function byHand(text: string, named: Field[], { input, target }: Exchange): Severity | undefined {
  const leaves = leavesOf(input);
  const isListed = ({ at, schema }: Field): boolean =>
    Array.isArray(schema.enum) &&
    leaves.some((leaf: Leaf) => leaf.at === at && asWords(text).includes(asWords(String(leaf.value))));
  const [field, ...others] = named.filter((one) => !named.some(({ at }) => at.startsWith(`${one.at}/`)));
  if (CONDITIONAL.test(text) || runtimeErrorIn(text)) return undefined;
  if (
    field &&
    DEMANDS.test(text) &&
    !field.required &&
    field.at.lastIndexOf("/") === 0 &&
    !Object.hasOwn(objectOf(input), field.name)
  ) {
    return others.length > 0 || /\b(for|with|or)\b/.test(text) || /required/i.test(field.description)
      ? "warning"
      : "error";
  }
  if (!field && DISOWNS_MEMBER.test(text) && [...target.fields.values()].some(isListed))
    return QUALIFIES.test(text) ? "warning" : "error";
  if (!field || others.length > 0) return undefined;
  if (isListed(field) && (DISOWNS.test(text) || RESTRICTS.test(text)))
    return /\b(for|with|from|plan)\b/.test(text) ? "warning" : "error";
  if (!RESTRICTS.test(text) || field.free === false) return undefined;
  return STATES_RULE.test(text) && contradictsBound(text, field) ? "error" : "warning";
}

/** "At most 50", said of a field whose schema has a maximum of its own. */
function contradictsBound(text: string, { schema }: Field): boolean {
  const upper =
    /at most|exceed|too (long|big|large|many)|less than|<|between|max|or (less|fewer)|(longer|more) than/i.test(text);
  const lower = /at least|too (short|small|few)|greater than|>|between|min|positive|empty/i.test(text);
  return BOUNDS.some(
    (bound) => bound in schema && Math.abs(Number(schema[bound])) < 2 ** 31 - 1 && (/max/i.test(bound) ? upper : lower),
  );
}
