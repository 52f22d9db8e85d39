import { isAbsolute, relative } from "node:path";
import type { Node } from "typescript/ast";

/** Something to correct in a user's file. Its message has the place and the cure. */
export class Mistake extends Error {
  constructor(node: Node, text: string) {
    super(at(node, text));
  }
}

export function shortPath(file: string): string {
  const near = relative(process.cwd(), file);
  return near.startsWith("..") || isAbsolute(near) ? file : near;
}

export const lineOf = (node: Node): number =>
  node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

export const at = (node: Node, text: string): string =>
  `${shortPath(node.getSourceFile().fileName)}:${lineOf(node)}: ${text}`;

export const isJavaScript = (node: Node): boolean => node.getSourceFile().fileName.endsWith("js");
