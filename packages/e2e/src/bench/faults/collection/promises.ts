import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Family, refuse, tool } from "../specimen.js";

const BIRDS = Array.from({ length: 60 }, (_, index) => ({ name: `bird ${index}`, extinct: index % 9 === 4 }));

/** Tools that break what their defaults and annotations promise. Every answer carries a clock and a request id. */
export const promises: Family = (broken) => {
  const letters = Array.from({ length: 12 }, (_, index) => ({ id: `L-${101 + index}`, unread: true }));
  const queue = Array.from({ length: 5 }, (_, index) => `job-${index}`);
  const tags = new Map<string, string[]>([
    ["photo-1", []],
    ["photo-2", ["sea"]],
  ]);
  let pledges: string[] = [];
  let balance = 0;
  let requests = 0;
  const stamped = (answer: object): object => ({ ...answer, at: new Date().toISOString(), req: `r${++requests}` });

  return [
    tool("list_birds", "Lists birds.", {
      fault: "defaults",
      input: { limit: z.int().min(1).max(50).optional().meta({ default: 10 }), prefix: z.string().optional() },
      run: ({ limit = broken ? 20 : 10, prefix = "" }) =>
        stamped({ birds: BIRDS.filter(({ name }) => name.startsWith(prefix)).slice(0, limit) }),
    }),
    tool("format_weight", "Formats a weight.", {
      fault: "defaults",
      input: {
        grams: z.number().min(0).max(1e6),
        unit: z.enum(["g", "kg", "lb"]),
        rounding: z.enum(["up", "down"]).optional().meta({ default: "down" }),
      },
      run: ({ grams, unit, rounding = broken ? "up" : "down" }) =>
        `${unit === "lb" ? Math[rounding === "up" ? "ceil" : "floor"](grams / 454) : grams} ${unit} (request ${++requests})`,
    }),
    tool("list_letters", "Lists the letters in the inbox.", { run: () => stamped({ letters }) }),
    tool("preview_letter", "Shows a letter.", {
      fault: "read-only",
      input: { letter_id: z.string() },
      run({ letter_id }) {
        const letter = letters.find(({ id }) => id === letter_id) ?? refuse("No such letter.");
        letter.unread &&= !broken;
        return stamped({ text: "Dear reader" });
      },
    }),
    tool("peek_job", "Shows the next job.", {
      fault: "read-only",
      run: () => stamped({ next: (broken ? queue.shift() : queue[0]) ?? null }),
    }),
    tool("count_jobs", "Counts the waiting jobs.", { run: () => stamped({ waiting: queue.length }) }),
    tool("tag_photo", "Makes sure that a photo, e.g. photo-1, has a tag.", {
      fault: "idempotent",
      effect: "idempotent",
      input: { photo_id: z.string(), tag: z.string().min(1).max(20) },
      run({ photo_id, tag }) {
        const own = tags.get(photo_id) ?? refuse("No such photo.");
        if (broken || !own.includes(tag)) own.push(tag);
        return stamped({ ok: true });
      },
    }),
    tool("get_photo", "Gives a photo's tags.", {
      input: { photo_id: z.string() },
      run: ({ photo_id }) => stamped({ tags: tags.get(photo_id) ?? refuse("No such photo.") }),
    }),
    tool("add_pledge", "Records a pledge.", {
      fault: "parallel-writes",
      effect: "write",
      input: { donor: z.string().min(1).max(30) },
      async run({ donor }) {
        const before = pledges;
        await sleep(2);
        pledges = [...(broken ? before : pledges), donor];
        return stamped({ ok: true });
      },
    }),
    tool("list_pledges", "Lists the latest pledges.", { run: () => stamped({ pledges: pledges.slice(-100) }) }),
    tool("deposit", "Pays into the kitty.", {
      fault: "parallel-writes",
      effect: "write",
      input: { cents: z.int().min(1).max(5000) },
      async run({ cents }) {
        const before = balance;
        await sleep(2);
        balance = (broken ? before : balance) + cents;
        return "Paid in.";
      },
    }),
    tool("kitty_balance", "Says what the kitty holds.", {
      run: () => `The kitty holds ${balance} cents (request ${++requests}).`,
    }),
  ];
};
