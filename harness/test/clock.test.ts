import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { deadlineIn } from "../src/play/deadline.js";
import { formatTerminal } from "../src/reporters/index.js";
import { integer, object, refuse, reportOn, string, tool, writer } from "./support/tools.js";

async function inputsSent(options, wait = (_) => 0) {
  const sent = new Set<string>();
  let calls = 0;
  const noting = (make, name, schema, run) =>
    make(name, schema, async (input) => {
      sent.add(`${name} ${JSON.stringify(input)}`);
      const ms = wait(++calls);
      if (ms) await sleep(ms);
      return run(input);
    });
  await reportOn(
    [
      noting(tool, "list_items", object(), () => ({ items: [{ id: "i-1" }, { id: "i-2" }] })),
      noting(tool, "get_item", object({ item_id: string, seconds: integer() }), ({ item_id }) =>
        /^i-[12]$/.test(item_id) ? {} : refuse("No such item."),
      ),
      noting(writer, "add_item", object({ name: string }), () => ({})),
    ],
    // add_item keeps nothing, and confirming that would take names that depend on earlier runs.
    { runs: 40, severities: { "read-back": "off" }, ...options },
  );
  return [...sent].sort();
}

test("a late reply changes no input", async () => {
  expect(await inputsSent({}, (call) => (call === 30 ? 2_200 : 0))).toEqual(await inputsSent({}));
});

test("neither does the number of workers, or the order of their answers", async () => {
  expect(await inputsSent({ workers: 8 }, (call) => (call * 7) % 3)).toEqual(await inputsSent({ workers: 1 }));
});

test.each([1, 3, 8])("%i workers make that many reads at once, and a write is alone", async (workers) => {
  const most = { read: 0, write: 0 };
  let busy = 0;
  const work = (kind) => async () => {
    most[kind] = Math.max(most[kind], ++busy);
    await sleep(1);
    busy--;
    return {};
  };
  const n = object({ n: integer() });
  await reportOn([tool("get", n, work("read")), writer("put", n, work("write"))], {
    runs: 30,
    workers,
    severities: { "parallel-writes": "off" },
  });
  expect(most).toEqual({ read: workers, write: 1 });
});

test("when time runs out every tool has had its turn, and the report says what was cut", async () => {
  const slow = (name) => tool(name, object({ n: integer() }), () => sleep(20, {}));
  const report = await reportOn([..."abcd"].map(slow), { maxTimeMs: 4_000, workers: 1, runs: 5_000 });
  expect(report.tools).toMatchObject(
    [..."abcd"].map(() => ({ status: "passed", cut: expect.arrayContaining(["inputs"]) })),
  );
  expect(formatTerminal(report)).toMatch(/time limit cut short the .*inputs.* of every tool/);
});

test("the deadline outlives a garbage collection", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const signal = deadlineIn(200, new AbortController().signal);
  await sleep(1);
  collect();
  await vi.waitFor(() => expect(signal.aborted).toBe(true), 10_000);
});
