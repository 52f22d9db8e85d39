export { checkRelease, type GateOptions, type GateReport, type PackVerdict } from "./check-release.js";
export { writeChangesets } from "./write-changesets.js";
