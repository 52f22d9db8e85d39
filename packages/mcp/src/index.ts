export { type ConnectOptions, connect, type ServerAddress } from "./client/index.js";
