export { type GroveOptions, groveContracts, groveTools } from "./load.js";
export { GroveError } from "./mistake.js";
