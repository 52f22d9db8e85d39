export { type HttpOptions, serveHttp } from "./http.js";
export type { ApprovalStore, ServeOptions, Serving } from "./options.js";
export { serveStdio } from "./stdio.js";
