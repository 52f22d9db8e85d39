import { once } from "node:events";
import process from "node:process";
import type { Start } from "../protocol.js";
import { fail } from "./channel.js";
import { type Adapt, adapt, type Exports } from "./held.js";
import { describe } from "./load-error.js";
import { serve } from "./serve.js";

/** The worker on Deno. It reads neither files nor the environment, so it needs no permission of its own. */
export async function main(load: () => Promise<Exports>, adapter: Adapt): Promise<void> {
  process.on("uncaughtException", (error) => fail(`Uncaught ${describe(error)}`));
  const [{ data }] = (await once(process, "message")) as [Start];
  try {
    serve(await adapt(adapter, await load(), data), []);
  } catch (error) {
    fail(describe(error));
  }
}
