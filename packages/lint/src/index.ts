export { type Finding, type LintOptions, lint } from "./lint.js";
export { estimateTokens } from "./tokens.js";
