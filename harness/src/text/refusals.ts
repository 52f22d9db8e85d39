import type { Outcome } from "@toolpact/core";
import type { Exchange } from "../engine/exchange.js";

const RATE_LIMITED =
  /\brate[ _-]?limit(ed|_exceeded| (was |has been )?(exceeded|reached|hit))|(exceeded|reached|hit) (\w+ ){0,3}rate limit|too[ _]many[ _](requests|calls)|throttled|slow down|\b(status|http|error|code)\D{0,8}429\b|resource_exhausted/i;
const WAIT = /(?:retry|try again|wait|resets?)\D{0,20}?(\d+(?:\.\d+)?) ?(ms|milli|m\b|min)?/i;
const ECHOES_REMEMBERED = 600;
const FIRST_BACK_OFF_MS = 250;

/** How long to wait if the answer is a rate limit; undefined if it is anything else. */
export function backOffMs({ outcome, text, admits }: Exchange, retries: number): number | undefined {
  const said = outcome.kind === "refused" ? `${outcome.code} ${text.slice(0, 400)}` : admits?.slice(0, 400);
  if (!said || !RATE_LIMITED.test(said)) return undefined;
  const [, amount, unit = "s"] = WAIT.exec(said) ?? [];
  const told = amount && Number(amount) * (/^(ms|milli)/i.test(unit) ? 1 : /^m/i.test(unit) ? 60_000 : 1_000);
  return (outcome.kind === "refused" && outcome.retryAfterMs) || told || FIRST_BACK_OFF_MS * 2 ** retries;
}

/** Whether the call ended the tool's process, which then has to be started again. */
export function isDeath(outcome: Outcome): boolean {
  return (
    outcome.kind === "crashed" &&
    /^[^:\n]{0,80}(process\.exit|process exited|was ended by|MB of memory)/.test(outcome.message)
  );
}

/** Whether the contract declares this refusal, which makes it sound. */
export function isDeclared({ target, outcome }: Exchange): boolean {
  return outcome.kind === "refused" && Object.hasOwn(target.contract.errors ?? {}, outcome.code);
}

/** Whether a phrase in an answer may be our own words, coming back. */
export function isEcho({ target, input }: Exchange, phrase: string): boolean {
  const needle = JSON.stringify(phrase).slice(1, -1).toLowerCase();
  const inputs = [input, ...target.run.writes.slice(-ECHOES_REMEMBERED).map((write) => write.input)];
  return inputs.some((sent) => JSON.stringify(sent).toLowerCase().includes(needle));
}
