import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { runHarness } from "../src/index.js";
import { formatTerminal } from "../src/reporters/index.js";
import {
  errorsIn,
  findingsIn,
  integer,
  object,
  outcome,
  refuse,
  reportOn,
  reportOnFresh,
  string,
  tool,
  writer,
} from "./support/tools.js";

const TYPE_ERROR = "Cannot read properties of undefined (reading 'id')";
const n = object({ n: integer() });
const crashes = () => tool("t", n, ({ n }) => (n > 500 ? refuse(TYPE_ERROR) : {}));

test("an error is confirmed on a fresh session, and every session is closed", async () => {
  const open = new Set();
  const subject = {
    forgets: true,
    async open() {
      const session = { tools: [crashes()], close: async () => void open.delete(session) };
      open.add(session);
      return session;
    },
  };
  expect(findingsIn(await runHarness(subject, { seed: 1 }))).toMatchObject([{ input: { n: 501 }, confirmed: "fresh" }]);
  expect(open.size).toBe(0);
});

test("a run that throws leaves no session open, and opens none afterwards", async () => {
  const open = new Set();
  const subject = {
    forgets: true,
    async open() {
      await sleep(20);
      const session = { tools: [..."abc"].map((name) => tool(name, n, () => refuse(TYPE_ERROR))) };
      open.add(session);
      return { ...session, close: async () => void open.delete(session) };
    },
  };
  let calls = 0;
  function onEvent({ type }) {
    if (type === "called" && ++calls === 100) throw new Error("A listener broke.");
  }
  await expect(runHarness(subject, { seed: 1, onEvent })).rejects.toThrow("A listener broke.");
  await sleep(300);
  expect(open.size).toBe(0);
});

test("where there can be no second session, it is repeated in place, and the report says so", async () => {
  let opened = 0;
  const open = async () =>
    opened++ ? Promise.reject(new Error("The port is taken.")) : { tools: [crashes()], close: async () => {} };
  for (const report of [await reportOn(crashes()), await runHarness({ open }, { seed: 1 })]) {
    expect(findingsIn(report)).toMatchObject([{ severity: "error", input: { n: 501 }, confirmed: "in-place" }]);
    expect(formatTerminal(report)).toContain("Repeated in place");
  }
});

test.each([tool, writer])(
  "a tool that throws once, on its 40th call, gets a warning that blames no input (%#)",
  async (make) => {
    const flaky = () => {
      let calls = 0;
      return make("t", n, () => (++calls === 40 ? refuse(TYPE_ERROR) : {}));
    };
    for (const { tools } of [await reportOnFresh(flaky), await reportOn(flaky())]) {
      expect(tools).toMatchObject([
        { status: "passed", findings: [{ severity: "warning", input: null, confirmed: "no" }] },
      ]);
      expect(tools[0].findings[0].message).toContain("did not repeat");
    }
  },
);

test("a failure that comes every other time is blamed on no input", async () => {
  let calls = 0;
  const report = await reportOnFresh(
    () => tool("t", n, () => (++calls % 7 < 2 ? refuse(TYPE_ERROR) : {})),
    { workers: 1 },
    { forgets: false },
  );
  expect(findingsIn(report)).toMatchObject([{ severity: "warning", input: null }]);
});

test("a server that dies after answering has that tool blamed, and not the next", async () => {
  const subject = {
    forgets: true,
    async open() {
      let [fuse, dead] = [0, false];
      const alive = (run) => (input) => {
        dead ||= fuse > 0 && --fuse === 0;
        if (!dead) return run(input);
        dead = false;
        return outcome({ kind: "crashed", message: "The process exited.", died: true });
      };
      const tools = [
        tool(
          "get_weather",
          n,
          alive(() => ({})),
        ),
        writer(
          "save_report",
          n,
          alive(({ n }) => {
            if (n > 700) fuse ||= 3;
            return {};
          }),
        ),
        writer(
          "add_note",
          n,
          alive(() => ({})),
        ),
      ];
      return { tools, close: async () => {}, lastWords: async () => (fuse > 0 ? "The process exited." : undefined) };
    },
  };
  const report = await runHarness(subject, { seed: 1, allowWrites: true, runs: 60 });
  expect(findingsIn(report)).toMatchObject([{ tool: "save_report", check: "no-crash", severity: "error" }]);
  expect(findingsIn(report)[0].steps).toBeUndefined();
  expect(findingsIn(report)[0].input.n).toBeGreaterThan(700);
});

function notebook() {
  const notes: { title: string }[] = [];
  const titles = () => notes.map(({ title }) => title.toUpperCase()).slice(-20);
  return [
    writer("add_note", object({ title: string }), (note) => ({ ok: notes.push(note) > 0 }), { enforced: {} }),
    ...["list_notes", "list_titles", "count_notes", "get_note_summary"].map((name) =>
      tool(name, object(), () => ({ titles: titles() })),
    ),
  ];
}

test("an invalid write that spoils the state is one error, of two steps, against the writer", async () => {
  const errors = errorsIn(await reportOnFresh(notebook, { runs: 40 }));
  expect(errors).toMatchObject([
    { tool: "add_note", check: "rejects-invalid", steps: [{ tool: "add_note" }, { input: {} }] },
  ]);
  expect(errors[0].steps[0].input.title).not.toBeTypeOf("string");
  expect(errorsIn(await reportOnFresh(notebook, { saved: errors, replayOnly: true }))).toMatchObject([
    { id: errors[0].id },
  ]);
});

test("a write that breaks a reader long after is found among all the writes", async () => {
  const make = () => {
    let [unit, writes] = [{ name: "m" }, 0];
    return [
      writer("set_unit", object({ unit: { enum: ["m", "ft"] } }), (given) => {
        if (given.unit === "ft") unit = undefined;
        return {};
      }),
      writer("add_reading", n, () => ({ count: ++writes })),
      writer("print_label", object({ copies: integer() }), ({ copies }) => ({
        label: copies === 1000 ? unit.name : "",
      })),
    ];
  };
  expect(errorsIn(await reportOnFresh(make))).toMatchObject([
    { tool: "print_label", steps: [{ input: { unit: "ft" } }, { input: { copies: 1000 } }] },
  ]);
});

test("ids that the server makes up as it starts are fetched again", async () => {
  const make = () => {
    const users = [{ id: crypto.randomUUID(), team: { name: "a" } }, { id: crypto.randomUUID() }];
    const show = ({ user_id }) => {
      const user = users.find(({ id }) => id === user_id);
      return user ? { team: user.team.name } : refuse("No such user.");
    };
    return [
      tool("list_users", object(), () => ({ users: users.map(({ id }) => ({ id })) })),
      tool("get_user", object({ user_id: string }), show),
    ];
  };
  const errors = errorsIn(await reportOnFresh(make, { runs: 40 }));
  expect(errors).toMatchObject([{ confirmed: "fresh", steps: [{ tool: "list_users" }, { tool: "get_user" }] }]);
  expect(errorsIn(await reportOnFresh(make, { saved: errors, replayOnly: true }))).toHaveLength(1);
});

test("a token that an answer gave is masked, and its finding still replays", async () => {
  const tokens: string[] = [];
  const make = () => {
    const token = `st_${crypto.randomUUID().replaceAll("-", "")}`;
    tokens.push(token);
    const show = ({ session_token }) =>
      session_token === token ? refuse(`${TYPE_ERROR} for ${token}`) : refuse("Sign in first.");
    return [
      tool("get_session", object(), () => ({ session_token: token })),
      tool("get_profile", object({ session_token: string }), show),
    ];
  };
  const report = await reportOnFresh(make, { runs: 40 });
  for (const token of tokens) expect(JSON.stringify(report)).not.toContain(token);
  expect(errorsIn(report)).toMatchObject([{ input: { session_token: "[secret]" } }]);
  expect(errorsIn(await reportOnFresh(make, { saved: errorsIn(report), replayOnly: true }))).toHaveLength(1);
});
