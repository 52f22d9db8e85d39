export type { Adapter, AdapterOptions } from "./bridge.js";
export { type Exported, exportTools } from "./export-tools.js";
export type { Refusal } from "./fit.js";
export { type ProviderId, providerIds } from "./provider-ids.js";
