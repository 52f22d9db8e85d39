import type { Courier, Delivery } from "@toolpact/service";
import { z } from "zod";
import type { Append } from "./schemas.js";
import type { KeyFile } from "./settings.js";
import { signIn, type Token } from "./sign-in.js";

export interface Destination {
  baseUrl: string;
  spreadsheet: string;
  credentials: KeyFile;
}

const Range = z
  .object({ updates: z.object({ updatedRange: z.string().min(1) }) })
  .transform(({ updates }) => updates.updatedRange);
const Reason = z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message);

/** Appends rows, and gives the range where they landed. `tokens` keeps each account's token between calls. */
export async function append(
  { tab, rows }: Append,
  { baseUrl, spreadsheet, credentials }: Destination,
  tokens: Map<string, Token>,
  deliver: Courier,
): Promise<Delivery<string>> {
  const range = tab === undefined ? "A1" : `'${tab.replaceAll("'", "''")}'!A1`;
  // RAW keeps a formula as text, and INSERT_ROWS keeps whatever lies under the table.
  const query = "valueInputOption=RAW&insertDataOption=INSERT_ROWS";
  const appendWith = (token: Token): Promise<Delivery<string>> =>
    deliver({
      service: "Google Sheets",
      url: `${baseUrl}/v4/spreadsheets/${spreadsheet}/values/${encodeURIComponent(range)}:append?${query}`,
      request: {
        headers: { authorization: `Bearer ${token.text}`, "content-type": "application/json" },
        body: JSON.stringify({ values: rows }),
      },
      effect: "write",
      success: Range,
      reason: Reason,
    });

  const account = `${credentials.client_email} ${credentials.token_uri}`;
  const kept = tokens.get(account);
  if (kept && kept.usableUntil > Date.now()) {
    const appended = await appendWith(kept);
    // A revoked token wrote nothing, so the append is safe to repeat with a new one.
    if (appended.ok || appended.status !== 401) return appended;
  }
  const token = await signIn(credentials, deliver);
  if (!token.ok) return token;
  tokens.set(account, token.value);
  return appendWith(token.value);
}
