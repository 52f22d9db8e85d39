import { type Check, faultIn } from "./check.js";

/** Only the client sees the raw reply, so it does the judging. */
export const protocol: Check = { id: "protocol", inspect: (exchange) => faultIn(exchange, "protocol") };
