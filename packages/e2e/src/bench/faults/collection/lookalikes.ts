import { randomInt, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Family, refuse, tool } from "../specimen.js";

const TRACE = "TypeError: Cannot read properties of undefined (reading 'id')\n    at load (/srv/app.js:4:11)";

/** Sound tools that a careless tester would blame. */
export const lookalikes: Family = () => {
  const started = Date.now();
  const settings = new Map<string, { value: string; updated: number }>();
  const comments: string[] = [];
  let served = 0;
  let searches = 0;
  let tickets = 0;
  const counted = <Answer>(answer: Answer): Answer => {
    served++;
    return answer;
  };

  return [
    tool("server_health", "Reports on the server.", {
      run: () =>
        counted({
          up_for_s: Math.floor((Date.now() - started) / 1000),
          handled: served,
          load: randomInt(3),
          mood: randomInt(9) ? "calm" : "busy",
        }),
    }),
    tool("usage_so_far", "Says how many questions were answered.", { run: () => `${served} so far` }),
    tool("flip_coin", "Flips a coin.", {
      input: { times: z.int().min(1).max(3).default(1) },
      run: ({ times }) =>
        counted({ flips: Array.from({ length: times }, () => (randomInt(2) ? "heads" : "tails")), id: randomUUID() }),
    }),
    tool("tip_of_the_day", "Gives the next tip.", {
      input: { short: z.boolean().default(false) },
      run: () => ["Stretch.", "Drink water.", "Look away."][tickets++ % 3],
    }),
    tool("search_archive", "Searches the archive.", {
      input: { query: z.string(), limit: z.int().min(1).max(9).default(3) },
      run: ({ limit }) =>
        ++searches % 40 < 3 ? refuse("Easy there! Quota spent, come back in 5 ms.") : counted(`${limit} results`),
    }),
    tool("test_pattern", "Tests a regular expression.", {
      input: { pattern: z.string() },
      run({ pattern }) {
        try {
          return `Matches: ${new RegExp(pattern).test("a")}`;
        } catch (error) {
          return refuse(`Your pattern doesn't compile: ${(error as Error).message}`);
        }
      },
    }),
    tool("divide", "Divides two numbers.", {
      input: { a: z.number().min(-1e6).max(1e6), b: z.int().min(-100).max(100) },
      run: ({ a, b }) =>
        b === 0 ? refuse("Cannot divide by zero: b must not be 0") : counted(`About ${Math.round(a / b)}`),
    }),
    tool("book_slot", "Checks whether a slot can be booked.", {
      input: { hour: z.int().min(0).max(23), people: z.int().min(1).max(20) },
      run({ hour, people }) {
        if (hour < 8) refuse("Invalid hour: the kitchen is closed then.");
        if (people > 14) refuse("Too many people: tonight's largest free table seats 14.");
        return "It can.";
      },
    }),
    tool("latest_incident", "Gives the latest incident's report.", { run: () => TRACE }),
    tool("echo_refusal", "Looks up a word.", {
      input: { word: z.string() },
      run: ({ word }) =>
        word.length % 2
          ? refuse(`"${word.slice(0, 40)}" is not a function of this dictionary, nor a word in it.`)
          : "A word.",
    }),
    tool("put_setting", "Stores a setting.", {
      effect: "idempotent",
      input: { key: z.string().min(1).max(20), value: z.string().max(50) },
      run({ key, value }) {
        const changed = settings.get(key)?.value !== value;
        settings.set(key, { value, updated: Date.now() });
        return counted({ changed, receipt: ++tickets, total_requests: served });
      },
    }),
    tool("get_setting", "Gives a setting.", {
      input: { key: z.string() },
      run: ({ key }) => counted(settings.get(key) ?? refuse("undefined setting")),
    }),
    tool("post_comment", "Posts a comment, which shows a moment later.", {
      effect: "write",
      input: { text: z.string().max(80) },
      run({ text }) {
        sleep(3).then(() => comments.push(text));
        return "Queued.";
      },
    }),
    tool("recent_comments", "Lists the ten latest comments.", {
      run: () => counted({ comments: comments.slice(-10) }),
    }),
  ];
};
