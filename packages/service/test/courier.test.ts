import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { courier } from "../src/index.js";
import { type Fault, standIn } from "../src/sandbox.js";

async function start(...faults: Fault[]) {
  const server = await standIn(() => ({ status: 200, body: { id: 7 } }));
  onTestFinished(server.close);
  server.inject(...faults);
  const send = (effect: "write" | "idempotent-write" | "none", signal = new AbortController().signal) =>
    courier(signal, { backoffMs: 1 })({
      service: "Acme",
      url: server.url,
      request: {},
      effect,
      success: z.object({ id: z.number() }),
      reason: z.object({ why: z.string() }).transform(({ why }) => why),
    });
  return { ...server, send };
}

test("a refusal is quoted and not repeated", async () => {
  const { send, requests } = await start({ status: 400, body: { why: "too tall" } });
  expect(await send("none")).toMatchObject({ code: "rejected", message: expect.stringContaining("400 (too tall)") });
  expect(requests).toHaveLength(1);
});

test.each([["<html>a page</html>"], [{ why: "x".repeat(501) }]])("only a short reason is quoted", async (body) => {
  const { send } = await start({ status: 404, body });
  expect(await send("write")).toMatchObject({ message: expect.stringMatching(/^Acme answered 404\. Nothing/) });
});

test("a redirect is not followed", async () => {
  const { send, requests } = await start({ status: 307, headers: { location: "/elsewhere" } });
  expect(await send("write")).toMatchObject({ code: "rejected" });
  expect(requests).toHaveLength(1);
});

test("doubt outlives a later refusal", async () => {
  const { send } = await start("drop", { status: 429 }, { status: 401 });
  expect(await send("idempotent-write")).toMatchObject({ code: "outcome_unknown" });
});

test("a request that writes nothing is never in doubt", async () => {
  const { send, requests } = await start(...Array(5).fill("server-error"));
  expect(await send("none")).toMatchObject({ code: "unavailable" });
  expect(requests).toHaveLength(5);
});

test("Retry-After is waited out, in seconds", async () => {
  const { send } = await start({ status: 429, headers: { "retry-after": "0.3" } });
  const started = performance.now();
  expect(await send("write")).toEqual({ ok: true, value: { id: 7 } });
  expect(performance.now() - started).toBeGreaterThan(290);
});

test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])("a long wait is passed on", async (wait) => {
  const { send, requests } = await start({ status: 429, headers: { "retry-after": wait } });
  expect(await send("write")).toMatchObject({ code: "rate_limited", message: expect.stringMatching(/in 3\d{3} s/) });
  expect(requests).toHaveLength(1);
});

test("cancelling ends a wait, and nothing more is sent", async () => {
  const { send, requests } = await start({ status: 429, headers: { "retry-after": "30" } });
  const cancel = new AbortController();
  const sending = send("idempotent-write", cancel.signal);
  await expect.poll(() => requests.length, { timeout: 20_000 }).toBe(1);
  cancel.abort();
  await expect(sending).rejects.toThrow(/abort/i);
  expect(requests).toHaveLength(1);
});
