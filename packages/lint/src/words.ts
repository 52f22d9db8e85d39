const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });
/** Their full stops end no sentence, even before a capital. */
const ABBREVIATIONS = /\b(e\.g|i\.e|vs|cf|approx|incl|Mrs?|Ms|Dr|U\.S)\./g;

/** The lower-case words of a name in any case style. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z\d])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}

export function sentencesOf(text: string): string[] {
  // A line that was only wrapped goes on; a blank line or a list item starts afresh.
  const unwrapped = text.replace(ABBREVIATIONS, "$1").replace(/(?<!\n)\r?\n(?![ \t]*(\r?\n|[-*•]|\d+\.))/g, " ");
  return [...segmenter.segment(unwrapped)].map(({ segment }) => segment).filter((one) => /\p{L}/u.test(one));
}
