export { checkIds } from "./checks/index.js";
export type { AcceptedFinding, HarnessOptions, Property, SavedFinding } from "./options.js";
export type { Call, Finding, Report, RunEvent, Severity, ToolReport } from "./report.js";
export { runHarness } from "./run-harness.js";
