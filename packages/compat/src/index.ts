export type { Bump, Change, Diff } from "./change.js";
export { diffContracts } from "./diff.js";
export { formatMarkdown } from "./markdown.js";
