import { z } from "zod";
import { type Family, refuse, tool } from "../specimen.js";

/** Each stands in for a server in another language, whose SDK passes on the message alone. */
export const runtimes: Family = (broken) => [
  tool("average_score", "Averages scores.", {
    fault: "no-crash",
    input: { scores: z.array(z.int().min(0).max(10)) },
    run: ({ scores }) =>
      scores.length > 0
        ? `${scores.length} scores`
        : refuse(
            broken
              ? "Error executing tool average_score: division by zero"
              : "Error executing tool average_score: There is nothing to average",
          ),
  }),
  tool("plan_limits", "Gives a plan's limits.", {
    fault: "no-crash",
    input: { plan: z.enum(["free", "team", "school", "legacy"]) },
    run: ({ plan }) => (broken && plan === "legacy" ? refuse("'legacy'") : `${plan}: 5 seats`),
  }),
  tool("last_word", "Gives a sentence's last word.", {
    fault: "no-crash",
    input: { sentence: z.string() },
    run: ({ sentence }) =>
      sentence.trim()
        ? "One word."
        : refuse(broken ? "runtime error: index out of range [-1]" : "sentence has no words"),
  }),
  tool("area_code", "Gives a phone number's area code.", {
    fault: "no-crash",
    input: { phone: z.string().min(1) },
    run: ({ phone }) =>
      phone.length >= 3
        ? "An area code."
        : refuse(broken ? `Range [0, 3) out of bounds for length ${phone.length}` : "Too few digits to dial"),
  }),
  tool("remaining_stock", "Subtracts what was sold from what was made.", {
    fault: "no-crash",
    input: { made: z.int().min(0).max(1e6), sold: z.int().min(0).max(1e6) },
    run: ({ made, sold }) =>
      sold <= made
        ? `${made - sold} left`
        : refuse(broken ? "attempt to subtract with overflow" : "sold cannot be greater than made"),
  }),
];
