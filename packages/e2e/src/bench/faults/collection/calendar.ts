import { z } from "zod";
import { type Family, refuse, surely, tool } from "../specimen.js";

const MONTHS = Array.from({ length: 12 }, (_, index) => ({ name: `month ${index + 1}` }));
const DAY_MS = 86_400_000;

export const calendar: Family = (broken) => [
  tool("next_anniversary", "Gives the same day in 2031.", {
    fault: "output-schema",
    input: { date: z.iso.date() },
    output: { date: z.iso.date() },
    run: ({ date }) => ({ date: `2031${broken ? date.slice(4) : date.slice(4).replace("02-29", "02-28")}` }),
  }),
  tool("next_billing_month", "Names the month after a day.", {
    fault: "no-crash",
    input: { day: z.string().describe("As YYYY-MM-DD.") },
    run({ day }) {
      if (!z.iso.date().safeParse(day).success) refuse("Write the day as YYYY-MM-DD.");
      const month = Number(day.slice(5, 7));
      return surely(MONTHS[broken ? month : month % 12]).name;
    },
  }),
  tool("to_epoch", "Converts a moment to seconds since 1970.", {
    fault: "no-crash",
    input: { moment: z.iso.datetime({ offset: true }) },
    output: { utc: z.string() },
    run: ({ moment }) => ({ utc: new Date(broken && !moment.endsWith("Z") ? `${moment}Z` : moment).toISOString() }),
  }),
  tool("nightly_rate", "Spreads a price over a stay.", {
    fault: "output-schema",
    input: { check_in: z.iso.date(), check_out: z.iso.date(), cents: z.int().min(1).max(1e6) },
    output: { rate: z.number().min(0) },
    run({ check_in, check_out, cents }) {
      const nights = (Date.parse(check_out) - Date.parse(check_in)) / DAY_MS;
      return nights < (broken ? 0 : 1)
        ? refuse("Invalid input: check_out must be later than check_in")
        : { rate: cents / nights };
    },
  }),
];
