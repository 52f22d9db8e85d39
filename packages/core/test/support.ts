import { z } from "zod";
import { defineActor, defineTool } from "../src/index.js";

const base = { name: "probe", description: "Answers. Use it in tests.", input: z.object({}), output: z.unknown() };

export const reader = (run, rest = {}) => defineTool({ ...base, run, ...rest });

/** An actor that records each input that it ran with. */
export function refunder(rest = {}) {
  const ran: unknown[] = [];
  const tool = defineActor({
    ...base,
    name: "refund",
    input: z.object({ cents: z.int(), note: z.string().default("none"), extra: z.unknown().optional() }),
    run: (input) => ({ count: ran.push(input) }),
    ...rest,
  });
  return { tool, ran };
}

export const never = () => new Promise(() => {});
export const failed = (code: string, message?: unknown) => ({
  ok: false,
  error: message ? { code, message } : { code },
});
