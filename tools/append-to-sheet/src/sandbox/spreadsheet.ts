import type { Json } from "@toolpact/core";
import type { Received, Reply } from "@toolpact/service/sandbox";
import { z } from "zod";

export const SPREADSHEET_ID = "sandbox-spreadsheet";
const MAX_CELLS = 10_000_000;
const PATH = /^\/v4\/spreadsheets\/([^/]+)\/values\/([^/]+):append$/;
const RANGE = /^(?:(?:'((?:[^']|'')+)'|(\w+))!)?A1$/;

const Text = z.string().refine((text) => text.length <= 50_000, "A cell holds up to 50,000 characters");
const Payload = z.object({ values: z.array(z.array(z.union([Text, z.number(), z.boolean(), z.null()]))) });

const STATUSES = { INVALID_ARGUMENT: 400, UNAUTHENTICATED: 401, NOT_FOUND: 404 };
const refuse = (status: keyof typeof STATUSES, message: string): Reply => ({
  status: STATUSES[status],
  body: { error: { code: STATUSES[status], message, status } },
});

/** Plays Google Sheets' `append` on `tabs`. A cell that Sheets would take for a formula is stored as `{ formula }`. */
export function spreadsheet(tabs: Map<string, Json[][]>, accessToken: string): (request: Received) => Reply {
  let cellCount = 0;
  return ({ url, headers, body }) => {
    if (headers.authorization !== `Bearer ${accessToken}`) return refuse("UNAUTHENTICATED", "The token is wrong");
    const [, spreadsheetId, encoded = ""] = PATH.exec(url.pathname) ?? [];
    if (spreadsheetId !== SPREADSHEET_ID) return refuse("NOT_FOUND", "There is no such spreadsheet");
    const mode = url.searchParams.get("valueInputOption");
    if (mode !== "RAW" && mode !== "USER_ENTERED") return refuse("INVALID_ARGUMENT", "Give a valueInputOption");
    const range = decodeURIComponent(encoded);
    const parts = RANGE.exec(range);
    const name = parts?.[1]?.replaceAll("''", "'") ?? parts?.[2] ?? [...tabs.keys()][0] ?? "";
    const rows = parts && tabs.get(name);
    if (!rows) return refuse("INVALID_ARGUMENT", `Unable to parse range: ${range}`);
    const { data, error } = Payload.safeParse(body);
    if (error) return refuse("INVALID_ARGUMENT", z.prettifyError(error));
    const updatedCells = data.values.flat().length;
    if (cellCount + updatedCells > MAX_CELLS) return refuse("INVALID_ARGUMENT", "The spreadsheet is full");

    cellCount += updatedCells;
    const stored = (cell: Json): Json => (mode !== "RAW" && /^[=+]/.test(String(cell)) ? { formula: cell } : cell);
    const first = rows.length + 1;
    const last = rows.push(...data.values.map((row) => row.map(stored)));
    const updatedColumns = Math.max(...data.values.map((row) => row.length));
    const updatedRange = `'${name.replaceAll("'", "''")}'!A${first}:${columnName(updatedColumns)}${last}`;
    const updates = { spreadsheetId, updatedRange, updatedRows: data.values.length, updatedColumns, updatedCells };
    return { status: 200, body: { spreadsheetId, updates } };
  };
}

const columnName = (count: number): string =>
  count > 0 ? columnName(Math.floor((count - 1) / 26)) + String.fromCharCode(65 + ((count - 1) % 26)) : "";
