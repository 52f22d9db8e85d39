import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Slugger from "github-slugger";
import { marked } from "marked";
import { repositoryRoot } from "../../src/test-data.js";

/** A block names its file in its fence (```json file=a.json) or in a comment on its first line. */
function blockOf({ lang = "", text }) {
  const [language, ...words] = lang.split(" ");
  const file = /\bfile=(\S+)/.exec(lang)?.[1] ?? /^\/\/ ([\w./-]+\.\w+)\n/.exec(text)?.[1];
  return { language, text, file, runs: !words.includes("norun") };
}

function read(path: string) {
  const page = { path, blocks: [], links: [], anchors: [] };
  const slugger = new Slugger();
  marked.walkTokens(marked.lexer(readFileSync(join(repositoryRoot, path), "utf8")), (token) => {
    if (token.type === "code") page.blocks.push(blockOf(token));
    if (token.type === "heading") page.anchors.push(slugger.slug(token.text));
    if (token.type === "link" || token.type === "image") page.links.push(token.href);
  });
  return page;
}

/** Every Markdown page of the repository. */
export const pages = execFileSync("git", ["ls-files", "-co", "--exclude-standard", "*.md", ":!*CHANGELOG.md"], {
  cwd: repositoryRoot,
  encoding: "utf8",
})
  .trim()
  .split("\n")
  .map(read);

/** A shell block's commands, with continued lines joined. */
export const commandsOf = ({ text }) =>
  text
    .replace(/\\\n/g, " ")
    .split("\n")
    .filter((line) => /^\s*[^\s#]/.test(line));
