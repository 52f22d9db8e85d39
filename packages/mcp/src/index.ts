export { type ConnectOptions, connect, type ServerAddress } from "./client/index.js";
export {
  type ApprovalStore,
  type HttpOptions,
  type ServeOptions,
  type Serving,
  serveHttp,
  serveStdio,
} from "./server/index.js";
