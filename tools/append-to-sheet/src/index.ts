import { defineActor, type Tool } from "@toolpact/core";
import { CALL_TIMEOUT_MS, courier, deliveryErrors } from "@toolpact/service";
import { Append, Appended } from "./schemas.js";
import { type Options, settings } from "./settings.js";
import { append } from "./sheets.js";
import type { Token } from "./sign-in.js";

export type { Append, Appended, Options };

/** A setting that `options` leaves out is read from the environment at each call. */
export function appendToSheet(options: Options = {}): Tool<Appended> {
  const tokens = new Map<string, Token>();
  return defineActor({
    name: "append_to_sheet",
    description:
      "Adds rows below the table in a tab of the team's Google Sheet, and changes no existing cell. Use when the user asks to log or record something in the spreadsheet.",
    input: Append,
    output: Appended,
    errors: { ...deliveryErrors, tab_not_found: "The spreadsheet has no tab of this name. Nothing was written." },
    examples: [{ input: { rows: [["ORD-007", "refunded", 105.93, true]] } }],
    approval: options.approval,
    timeoutMs: CALL_TIMEOUT_MS,
    secrets: () => [...tokens.values()].map((token) => token.text),
    preview: ({ tab, rows }) =>
      [
        `Append to ${tab ? `the tab ${JSON.stringify(tab)}` : "the first tab"} of the spreadsheet ${settings.peek(options, "spreadsheet") ?? "(none is set)"}:`,
        ...rows.map((row) => JSON.stringify(row)),
      ].join("\n"),
    async run(input, { signal, fail }) {
      const destination = settings.read(options, fail);
      const sent = await append(input, destination, tokens, courier(signal, options));
      if (sent.ok) return { status: "appended" as const, range: sent.value, row_count: input.rows.length };
      if (sent.status === 400 && sent.message.includes("Unable to parse range")) {
        const advice = "Nothing was written. Ask the user for the tab's name.";
        return fail("tab_not_found", `The spreadsheet has no tab named ${JSON.stringify(input.tab)}. ${advice}`);
      }
      const cure =
        sent.status === 403 ? ` Is the spreadsheet shared with ${destination.credentials.client_email}?` : "";
      return fail(sent.code, sent.message + cure);
    },
  });
}

export default appendToSheet();
