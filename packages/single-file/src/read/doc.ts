import {
  getLeadingCommentRanges,
  getTrailingCommentRanges,
  isImportDeclaration,
  type Node,
  type SourceFile,
} from "typescript/ast";

export interface Doc {
  description: string;
  tags: { name: string; text: string }[];
}

/** A tag follows white space, outside backticks. So `a@b.com` and `{@link x}` are text. */
const TAG_START = /(?<=^|\s)@(?=[A-Za-z][\w-]*(?:\s|$|\{))(?=(?:[^`\n]*`[^`\n]*`)*[^`\n]*$)/m;

export const oneLine = (text: string): string =>
  text
    .replace(/\{@link\w*\s+([^}]*)\}/g, "$1")
    .replace(/\s+/g, " ")
    .trim();

function parse(comment = "/***/"): Doc {
  const [description = "", ...tagged] = comment
    .slice(3, -2)
    .replace(/(?:\r\n?|\n)[ \t]*\*?/g, "\n")
    .split(TAG_START);
  const tags = tagged.map((tag) => {
    const [, name = "", text = ""] = /^([\w-]+)(.*)$/s.exec(tag) ?? [];
    return { name, text: text.trim() };
  });
  return { description: oneLine(tags.find(({ name }) => name === "description")?.text ?? description), tags };
}

const isDoc = (comment: string): boolean => comment.startsWith("/**");

/** The JSDoc before a node. The compiler's own reading misses one that shares its line with earlier code. */
export function docOf(node: Node): Doc {
  const { text } = node.getSourceFile();
  const sameLine = (getTrailingCommentRanges(text, node.pos) ?? []).filter(
    ({ end }) => text[node.pos - 1] === "{" || !text.slice(end, node.getStart()).includes("\n"),
  );
  const ranges = [...sameLine, ...(getLeadingCommentRanges(text, node.pos) ?? [])];
  return parse(ranges.map(({ pos, end }) => text.slice(pos, end)).findLast(isDoc));
}

/** The JSDoc at the top of a file, unless it belongs to the declaration right under it. */
export function docOfFile({ text, statements: [first] }: SourceFile): Doc {
  const head = getLeadingCommentRanges(text, 0)?.find(({ pos, end }) => isDoc(text.slice(pos, end)));
  if (!head || !first) return parse();
  const standsApart = isImportDeclaration(first) || /\n\s*\n|\/\*\*/.test(text.slice(head.end, first.getStart()));
  const doc = parse(text.slice(head.pos, head.end));
  return standsApart && !doc.tags.some(({ name }) => name === "typedef" || name === "license") ? doc : parse();
}

export const hasTag = (doc: Doc, name: string): boolean => doc.tags.some((tag) => tag.name.toLowerCase() === name);

export const textsOf = (doc: Doc, name: string): string[] =>
  doc.tags.filter((tag) => tag.name === name).map(({ text }) => text);

/** The value that a tag's text spells as JSON, if it does. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^`+(?:json)?|`+$/g, ""));
  } catch {
    return undefined;
  }
}
