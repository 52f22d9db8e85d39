export { serveHttp, serveStdio } from "../index.js";
