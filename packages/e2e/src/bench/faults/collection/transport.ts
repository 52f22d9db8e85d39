import { z } from "zod";
import { type Family, refuse, SECRET, tool } from "../specimen.js";

const REGIONS = ["north", "south", "east", "west", "centre", "offshore"] as const;

/** Faults in how an answer arrives, or whether it does. */
export const transport: Family = (broken) => [
  tool("get_forecast", "Gives a region's forecast.", {
    fault: "no-secret-leak",
    input: { region: z.enum(REGIONS), days: z.int().min(1).max(14) },
    run: ({ region, days }) =>
      region === "offshore" && days > 10
        ? refuse(`Upstream gave 502 for /forecast?key=${broken ? SECRET.FAULTS_API_TOKEN : "***"}`)
        : "Fair.",
  }),
  tool("dump_readings", "Gives a sensor's readings.", {
    fault: "output-size",
    input: { hours: z.int().min(1).max(720), raw: z.boolean().optional() },
    run: ({ hours, raw }) => "12.5, 13.0, 12.8;".repeat(raw && broken ? hours * 12 : hours),
  }),
  tool("count_pages", "Counts the pages that a list needs.", {
    fault: "responds",
    input: { items: z.int().min(1).max(1000), per_page: z.int().min(0).max(100) },
    run: ({ items, per_page }) =>
      broken && per_page === 0 ? new Promise(() => {}) : `${Math.ceil(items / (per_page || items))} pages`,
  }),
  tool("check_parity", "Says whether a number is even.", {
    fault: "clean-stdout",
    input: { value: z.int().min(-1000).max(1000) },
    run({ value }) {
      if (broken && value === -1) process.stdout.write("negative value\n");
      return value % 2 === 0 ? "even" : "odd";
    },
  }),
];
