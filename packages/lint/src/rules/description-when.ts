import { type Rule, warning } from "../rule.js";
import { sentencesOf } from "../words.js";

const OCCASION = "when(ever)?|if|before|after|during|once|while";
const CUES = [
  // "Use during …", "Call this first", "Only use it to …"
  new RegExp(
    `\\b(use|call|invoke|run|try|prefer) ((this|it)( tool| function)? |only )*(${OCCASION}|for|to|first|instead|only|as|at|in|on)\\b`,
    "i",
  ),
  // "Useful for …", "should be called after …"
  new RegExp(
    `\\b(useful|helpful|best|ideal|intended|meant|(be|is) (used|called)) (only )?(${OCCASION}|for|to)\\b`,
    "i",
  ),
  // "… when the user asks …"
  /\b(when(ever)?|if) (asked|you (need|want|have)|(an?|the) (user|customer|person)|someone)\b/i,
  /\bwhen to (use|call)\b/i,
];

export const descriptionWhen: Rule = {
  id: "description-when",
  *inspect({ contract: { description } }) {
    if (sentencesOf(description).length === 0 || CUES.some((cue) => cue.test(description.replace(/\s+/g, " ")))) return;
    yield warning("/description", 'It doesn\'t say when to call the tool. Add a sentence such as "Use when …".');
  },
};
