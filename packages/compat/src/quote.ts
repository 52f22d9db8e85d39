const MAX_LENGTH = 160;
const CONTEXT = 40;

/** A value as JSON, cut short enough for a message. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

/** Says how something changed. Long texts are shown from just before their first difference. */
export function changed(what: string, before: unknown, after: unknown): string {
  if (before === undefined) return `The ${what} ${quote(after)} was added.`;
  if (after === undefined) return `The ${what} ${quote(before)} was removed.`;
  if (typeof before === "string" && typeof after === "string" && Math.max(before.length, after.length) > MAX_LENGTH) {
    let shared = 0;
    while (shared < before.length && before[shared] === after[shared]) shared++;
    const tail = (text: string): string => quote(shared > CONTEXT ? `…${text.slice(shared - CONTEXT)}` : text);
    return `The ${what} changed from ${tail(before)} to ${tail(after)}.`;
  }
  return `The ${what} changed from ${quote(before)} to ${quote(after)}.`;
}
