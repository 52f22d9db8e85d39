import type { Check } from "./check.js";

const DEFAULT_MAX_TOKENS = 25_000;
const CHARACTERS_A_TOKEN = 4;
/** How much larger text may come back than it went in, with its keys and indentation. */
const GROWTH = 3;

export const outputSize: Check = {
  id: "output-size",
  inspect({ target, input, size, outcome }) {
    const { options, written } = target.run;
    const limit = options.maxOutputTokens ?? DEFAULT_MAX_TOKENS;
    const tokens = Math.ceil(size / CHARACTERS_A_TOKEN);
    if (tokens <= limit || outcome.kind === "crashed") return undefined;
    const exceeds = (ours: number): boolean => size - GROWTH * ours > limit * CHARACTERS_A_TOKEN;
    if (size < GROWTH * JSON.stringify(input).length) return undefined;
    const stored =
      written > 0 &&
      !exceeds(written) &&
      target.run.targets.some(({ shownBy }) => target.writes || shownBy.has(target));
    const message = `The answer is about ${tokens.toLocaleString("en")} tokens, and the limit is ${limit.toLocaleString("en")}.`;
    const cure = stored ? "It grew with what this run wrote, so it may need paging." : "Page it, or cut it short.";
    return { cause: "size", severity: stored ? "warning" : "error", message: `${message} ${cure}` };
  },
};
