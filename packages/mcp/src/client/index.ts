export { type ConnectOptions, connect } from "./connect.js";
export type { ServerAddress } from "./session.js";
