import { inEnglish } from "./glossary.js";

const setOf = (words: string): Set<string> => new Set(words.split(" "));

/** Words that say nothing about what a tool or a field is for. */
const FILLER = setOf(
  "a an the of to for in on by with and or is are be it its this that from as at if when use all one each any " +
    "get list read fetch find lookup look up show return give search create add new update set delete remove tool " +
    "result data value content info detail given",
);
const IDENTIFYING = setOf(
  "id uid pk key code sku slug uuid guid ref reference name number no path handle identifier token cursor url uri email " +
    "file filename folder dir directory source destination target parent username login user owner account isbn",
);
const QUERYING = setOf("query q search term keyword filter prefix contain needle");
const DESCRIBING = setOf("name title label subject summary text description tag category word");

const MAX_REMEMBERED = 5_000;
const remembered = new Map<string, string[]>();

/** `orderIds` and `order_ids` both give `order`, `id`. */
export function wordsOf(text: string): string[] {
  const words = remembered.get(text) ?? split(text);
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  if (text.length < 400) remembered.set(text, words);
  return words;
}

function split(text: string): string[] {
  const spaced = unaccented(text)
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase();
  return (spaced.match(/[a-z]+/g) ?? []).flatMap(inEnglish).map(singular);
}

export const unaccented = (text: string): string => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "");

function singular(word: string): string {
  if (word.length < 3 || /(ss|(?<!^sk)us|(?<!^(ur|ap))is|^h?as|^its)$/.test(word)) return word;
  return word.replace(/ies$/, "y").replace(/(x|ch|sh|ss)es$|s$/, "$1");
}

/** The words of a text that say what it is about. */
export const topicsOf = (text: string): Set<string> => new Set(wordsOf(text).filter((word) => !FILLER.has(word)));

export const identifies = (name: string[]): boolean => IDENTIFYING.has(name.at(-1) ?? "");

/** "The ticket's key" makes a field called `ticket` an id, and so does "Id of the ticket". */
export function isSaidToIdentify(name: string[], description: string): boolean {
  const told = wordsOf(description.slice(0, 60).replace(/['’]s\b/g, "")).filter(
    (word) => !/^(the|an?|unique)$/.test(word),
  );
  const isId = (word = ""): boolean => /^(id|uid|uuid|identifier|key|slug|sku|code|number|reference)$/.test(word);
  const noun = name.at(-1) ?? "";
  if (
    /^(sort|order|page|api|country|currency|language|status|color|colour|phone|mobile|fax|zip|version)$/.test(noun) &&
    !told.includes("id")
  )
    return false;
  return (
    (told[0] === noun && isId(told[1])) ||
    (isId(told[0]) && told[0] !== "number" && told[1] === "of" && told.includes(noun))
  );
}

export const queries = (name: string[]): boolean => QUERYING.has(name.at(-1) ?? "");
export const describes = (name: string[]): boolean => DESCRIBING.has(name.at(-1) ?? "");

export function shareAny(words: Iterable<string>, others: ReadonlySet<string>): boolean {
  for (const word of words) if (others.has(word)) return true;
  return false;
}
