import { printable } from "./text.js";

class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

/** A template for HTML or XML in which every value is text, unless it is itself such a template. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: literals }, ...parts.map(render)));
}

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join("");
  if (part === false || part === undefined) return "";
  return printable(String(part), { lines: true }).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export type { Markup };
