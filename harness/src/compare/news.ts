import { isRecord, type Json } from "@toolpact/core";

/** An answer without the rows and lines that an earlier answer to the same call had too. */
export function newsIn(answer: Json, earlier: Json | undefined): Json {
  if (Array.isArray(answer) && Array.isArray(earlier)) return without(answer, earlier);
  if (isRecord(answer) && isRecord(earlier))
    return Object.fromEntries(Object.entries(answer).map(([key, value]) => [key, newsIn(value, earlier[key])]));
  if (typeof answer === "string" && typeof earlier === "string" && answer.includes("\n"))
    return without(answer.split("\n"), earlier.split("\n")).join("\n");
  return answer;
}

function without<Item extends Json>(items: Item[], others: Item[]): Item[] {
  const seen = new Set(others.map((item) => JSON.stringify(item)));
  return items.filter((item) => !seen.has(JSON.stringify(item)));
}
