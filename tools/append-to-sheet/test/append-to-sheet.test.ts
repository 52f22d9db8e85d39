import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { appendToSheet } from "../src/index.js";
import { sandbox } from "../src/sandbox.js";

const approve = () => true;
const row = { rows: [["a"]] };

async function start(tabs = ["Log"]) {
  const google = await sandbox({ tabs, backoffMs: 1 });
  onTestFinished(google.close);
  const [tool] = google.tools;
  const { GOOGLE_SHEET_ID: spreadsheet, GOOGLE_APPLICATION_CREDENTIALS: credentials } = google.env;
  const appendWith = (options) =>
    appendToSheet({ spreadsheet, credentials, baseUrl: google.url, ...options }).call(row, { approve });
  return { ...google, tool, credentials, appendWith, append: (input) => tool.call(input, { approve }) };
}

test("rows land under the table, and a formula stays text", async () => {
  const { append, observe, requests } = await start();
  const rows = [
    ['=IMPORTXML("https://a.example","//a")', "+1", "007"],
    [1.5, true, ""],
  ];
  await append(row);
  expect((await append({ rows })).output).toEqual({ status: "appended", range: "'Log'!A2:C3", row_count: 2 });
  expect(await observe()).toEqual({ Log: [["a"], ...rows] });
  expect(requests[0].url.search).toBe("?valueInputOption=RAW&insertDataOption=INSERT_ROWS");
});

test("any tab name works", async () => {
  const tabs = ["Log", "Bob's", "''", "A1", "a!B2:C3", "../..", "50% #1?", " ", "x:append", "__proto__", "返品 📦"];
  const { append, observe } = await start(tabs);
  for (const tab of tabs) await append({ tab, rows: [[tab]] });
  expect(Object.entries(await observe())).toEqual(tabs.map((tab) => [tab, [[tab]]]));
});

test.each(["Missing", "\ud83d"])("the unknown tab %j is a declared error", async (tab) => {
  const { append } = await start();
  expect((await append({ ...row, tab })).error.code).toBe("tab_not_found");
});

test("the largest input fits", async () => {
  const { append } = await start();
  const { output } = await append({ rows: Array(50).fill(Array(30).fill("😀".repeat(1000))) });
  expect(output.range).toBe("'Log'!A1:AD50");
});

test("a token is kept until it is revoked", async () => {
  const { append, inject, signIn, observe } = await start();
  await append(row);
  await append(row);
  expect(signIn.requests).toHaveLength(1);
  inject({ status: 401 });
  expect((await append(row)).ok).toBe(true);
  expect(signIn.requests).toHaveLength(2);
  expect((await observe()).Log).toHaveLength(3);
});

test("a token about to expire is not used again", async () => {
  const { append, signIn, secrets } = await start();
  signIn.inject({ status: 200, body: { access_token: secrets[1], expires_in: 30 } });
  expect([(await append(row)).ok, (await append(row)).ok]).toEqual([true, true]);
  expect(signIn.requests).toHaveLength(2);
});

test("a failed sign-in leaves no doubt", async () => {
  const { append, signIn, requests } = await start();
  signIn.inject(...Array(5).fill("drop"));
  expect((await append(row)).error).toMatchObject({ code: "unavailable", message: expect.stringContaining("Nothing") });
  expect(requests).toEqual([]);
});

test("a sheet that isn't shared says with whom to share it", async () => {
  const { append, inject } = await start();
  inject({ status: 403, body: { error: { message: "No permission" } } });
  expect((await append(row)).error.message).toMatch(/No permission.*shared with agent@sandbox\.example/);
});

test("the key may be a file saved on Windows, and the spreadsheet its URL", async () => {
  const { appendWith, credentials } = await start();
  const folder = mkdtempSync(join(tmpdir(), "toolpact-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "key.json"), `\uFEFF${credentials}\r\n`);
  const spreadsheet = "https://docs.google.com/spreadsheets/d/sandbox-spreadsheet/edit#gid=0";
  expect((await appendWith({ credentials: join(folder, "key.json"), spreadsheet })).ok).toBe(true);
});

test("a broken key is not shown, and another account's is refused", async () => {
  const { appendWith, credentials } = await start();
  const withKey = (private_key) => ({ credentials: JSON.stringify({ ...JSON.parse(credentials), private_key }) });
  for (const options of [withKey("MIIE"), { credentials: credentials.slice(0, -9) }, { credentials: "none.json" }]) {
    const { error } = await appendWith(options);
    expect(error).toEqual({ code: "not_configured", message: expect.not.stringContaining("MII") });
  }
  const other = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs8", format: "pem" });
  expect((await appendWith(withKey(other))).error.message).toContain("invalid_grant");
});

test("a person sees where each row goes", async () => {
  const { tool } = await start();
  expect((await tool.review({ tab: "Log", rows: [["a", 1], ["1"]] })).preview).toBe(
    'Append to the tab "Log" of the spreadsheet sandbox-spreadsheet:\n["a",1]\n["1"]',
  );
});

test("the sandbox keeps Sheets' rules", async () => {
  const { url, secrets, observe } = await start(["My log"]);
  const statusOf = async (range, query, cell, token = secrets[1]) => {
    const request = { method: "POST", headers: { authorization: `Bearer ${token}` } };
    const address = `${url}/v4/spreadsheets/sandbox-spreadsheet/values/${range}:append?${query}`;
    return (await fetch(address, { ...request, body: JSON.stringify({ values: [[cell]] }) })).status;
  };
  expect(await statusOf("A1", "valueInputOption=RAW", "a", "wrong")).toBe(401);
  expect(await statusOf("A1", "", "a")).toBe(400);
  expect(await statusOf("My log!A1", "valueInputOption=RAW", "a")).toBe(400);
  expect(await statusOf("A1", "valueInputOption=RAW", "a".repeat(50_001))).toBe(400);
  expect(await statusOf("A1", "valueInputOption=USER_ENTERED", "=1+1")).toBe(200);
  expect(await observe()).toEqual({ "My log": [[{ formula: "=1+1" }]] });
});
