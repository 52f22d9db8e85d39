import { expect, test, vi } from "vitest";
import { failed, never, reader, refunder } from "./support.js";

test("review is the default, and without an approver nothing runs", async () => {
  const { tool, ran } = refunder();
  expect(await tool.call({ cents: 5 })).toEqual(
    failed("approval_required", expect.stringContaining("nothing was done")),
  );
  expect(ran).toEqual([]);
});

test.each([
  () => false,
  () => ({ approved: false }),
  () => "yes",
  () => ({ approved: "yes" }),
  () => null,
  () => {},
  () => Promise.reject(new Error("offline")),
])("anything but a clear yes is a no: %s", async (approve) => {
  const { tool, ran } = refunder();
  expect(await tool.call({ cents: 5 }, { approve })).toMatchObject(failed("approval_denied"));
  expect(ran).toEqual([]);
});

test("a refusal's reason reaches the model", async () => {
  const result = await refunder().tool.call({ cents: 5 }, { approve: () => ({ approved: false, reason: "Too old." }) });
  expect(result).toEqual(failed("approval_denied", expect.stringContaining("Too old.")));
});

test("reads, automatic actors and invalid input ask nobody", async () => {
  const approve = vi.fn(() => true);
  expect(await reader(() => 1).call({}, { approve })).toMatchObject({ ok: true });
  expect(await refunder({ approval: "automatic" }).tool.call({ cents: 5 }, { approve })).toMatchObject({ ok: true });
  expect(await refunder().tool.call({ cents: "5" }, { approve })).toMatchObject(failed("invalid_input"));
  expect(approve).not.toHaveBeenCalled();
});

test("a predicate decides by input, and review says so beforehand", async () => {
  const { tool, ran } = refunder({
    approval: async ({ cents }) => cents > 100,
    preview: ({ cents }) => `Pay ${cents}`,
  });
  expect(await tool.review({ cents: 100 })).toBeUndefined();
  expect(await tool.review({ cents: 101 })).toEqual({
    tool: "refund",
    input: { cents: 101, note: "none" },
    preview: "Pay 101",
  });
  expect(await tool.call({ cents: 101 })).toMatchObject(failed("approval_required"));
  expect(await tool.call({ cents: 100 })).toMatchObject({ ok: true });
  expect(ran).toEqual([{ cents: 100, note: "none" }]);
});

test.each([
  [() => {}, "approval_required"],
  [() => Promise.reject(new Error("down")), "internal"],
  [never, "timeout"],
])("a broken predicate runs nothing: %#", async (approval, code) => {
  const { tool, ran } = refunder({ approval, timeoutMs: 20 });
  expect(await tool.call({ cents: 1 })).toMatchObject(failed(code));
  expect(ran).toEqual([]);
});

test("what was approved is what runs, whatever the caller or the approver changes meanwhile", async () => {
  const { tool, ran } = refunder();
  const input = { cents: 5, extra: { to: "ann" } };
  const approve = vi.fn((request) => {
    input.extra.to = "eve";
    return !Reflect.set(request.input.extra, "to", "bob");
  });
  expect(await tool.call(input, { approve })).toMatchObject({ ok: true });
  expect(ran).toEqual([{ cents: 5, note: "none", extra: { to: "ann" } }]);
  expect(approve.mock.calls[0]?.[0].input).toEqual(ran[0]);
});

test("waiting for a person is not timed, but can be cancelled", async () => {
  const { tool, ran } = refunder({ timeoutMs: 1 });
  const slow = () => new Promise((resolve) => setTimeout(resolve, 20, true));
  expect(await tool.call({ cents: 1 }, { approve: slow, signal: AbortSignal.timeout(2) })).toMatchObject(
    failed("cancelled"),
  );
  expect(await tool.call({ cents: 2 }, { approve: slow })).toMatchObject({ ok: true });
  expect(ran).toMatchObject([{ cents: 2 }]);
});

test("the hook hears each call and decision under one id", async () => {
  const events = [];
  await refunder().tool.call({ cents: 5 }, { approve: () => true, onEvent: (event) => events.push(event) });
  expect(events).toMatchObject([
    { type: "call-started", tool: "refund", input: { cents: 5 } },
    { type: "decided", decision: "approved" },
    { type: "call-finished", result: { ok: true }, durationMs: expect.any(Number) },
  ]);
  expect(new Set(events.map(({ id }) => id)).size).toBe(1);
});

test("a hook that throws changes nothing", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const onEvent = () => {
    throw new Error("disk full");
  };
  expect(await reader(() => 1).call({}, { onEvent })).toEqual({ ok: true, output: 1 });
  await vi.waitFor(() => expect(warn).toHaveBeenCalledWith(expect.stringContaining("disk full")));
});
