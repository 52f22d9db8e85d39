import { afterAll, describe, expect, it } from "vitest";
import { connect } from "../src/index.js";
import { byName, open, rawServer } from "./support.js";

const server = await connect(rawServer());
const tools = byName(server);
afterAll(() => server.close());

const text = (words) => [{ type: "text", text: words }];
const checksOf = (outcome) => (outcome.faults ?? []).map(({ check }) => check);
const image = (data, mimeType) => ({ type: "image", data, mimeType });
const PNG = "iVBORw0KGgoAAAANSUhEUg==";
const REPLY = '{"jsonrpc":"2.0","id":ID,"result":{"content":[]}}\n';

it("sends input unchecked, and returns the output as it came", async () => {
  expect(await tools.echo.invoke({ a: [null] })).toEqual({
    kind: "returned",
    output: { a: [null] },
    content: text("Done."),
  });
});

describe("a protocol fault", () => {
  it.each([
    [{ result: null }, "result is null"],
    [{}, "result is missing"],
    [{ result: {} }, "content is missing"],
    [{ result: { content: "hi" } }, 'content is "hi"'],
    [{ result: { content: ["hi"] } }, "must be an object"],
    [{ result: { content: [{ type: "json", json: 1 }] } }, 'type is "json"'],
    [{ result: { content: [{ type: "text" }] } }, "type text is not valid: text"],
    [{ result: { content: [{ type: "image", data: "data:image/png,é", mimeType: "image/png" }] } }, "data"],
    [{ result: { content: [], isError: "false" } }, "isError"],
    [{ result: { content: [], structuredContent: [1] } }, "not an object"],
    [{ result: { content: [], structuredContent: null } }, "not an object"],
    [{ result: { content: [] }, error: null }, "must hold only"],
    [{ result: { content: [] }, jsonrpc: "1.0" }, "must hold only"],
    [{ result: { content: [], isError: null } }, "isError"],
    [{ result: { content: [], _meta: null } }, "_meta"],
    [{ result: { content: [{ type: "text", text: "a", annotations: null }] } }, "annotations"],
    [{ result: { content: [{ type: "resource", resource: { uri: "file:///a" } }] } }, "type resource is not valid"],
    [{ result: { content: [image(PNG, "image/jpeg")] } }, "its data is image/png"],
    [{ result: { content: [image("UklGRiQAAABXRUJQVlA4", "image/png")] } }, "its data is image/webp"],
    [{ error: "boom" }, "whole-number code"],
  ])("is found in %j", async (reply, words) => {
    const { faults } = await tools.reply.invoke(reply);
    expect(faults).toEqual([{ check: "protocol", message: expect.stringContaining(words) }]);
  });

  it.each([
    [{ content: [...text(""), image(PNG, "image/png")], isError: false, extra: 1 }],
    [{ content: [{ type: "resource_link", uri: "file:///a", name: "a" }], _meta: {} }],
    [{ content: text("No."), isError: true, structuredContent: { any: "thing" } }],
  ])("is not found in %j", async (result) => {
    expect(checksOf(await tools.reply.invoke({ result }))).toEqual([]);
  });

  it.each([
    ['{"jsonrpc":"2.0","id":ID,"result":{"content":[],"structuredContent":{"x":NaN}}}\n', "not valid JSON"],
    [REPLY + REPLY, "twice"],
  ])("is found in the text %j", async (written, words) => {
    const { faults } = await tools.write.invoke({ text: written });
    expect(faults).toEqual([{ check: "protocol", message: expect.stringContaining(words) }]);
  });

  it("is an error's structuredContent only where that breaks the output schema", async () => {
    const outputSchema = { type: "object", required: ["total"] };
    const { named } = await open(rawServer({ pages: { first: { tools: [{ name: "reply", outputSchema }] } } }));
    const failWith = (structuredContent) =>
      named.reply.invoke({ result: { content: text("No."), isError: true, structuredContent } });
    expect(checksOf(await failWith({ problem: "No." }))).toEqual(["protocol"]);
    expect(checksOf(await failWith({ total: 0 }))).toEqual([]);
  });

  it.each([
    [{ content: [], structuredContent: { a: 1 } }, "only structuredContent"],
    [{ content: text(" "), isError: true }, "no text"],
    [{ content: [image("", "image/png")] }, "not an image"],
    [{ content: [image("PHN2Zy8+", "image/svg+xml")] }, "reach most models"],
  ])("is only a warning in %j", async (result, words) => {
    const { faults } = await tools.reply.invoke({ result });
    expect(faults).toEqual([{ check: "protocol", severity: "warning", message: expect.stringContaining(words) }]);
  });

  it("is half a character, unless the caller sent it", async () => {
    const cut = REPLY.replace("[]", '[{"type":"text","text":"\\ud83d"}]');
    const severities = async (rest) =>
      (await tools.write.invoke({ text: cut, ...rest })).faults?.map(({ severity = "error" }) => severity);
    expect(await severities({})).toEqual(["error"]);
    expect(await severities({ note: "😀" })).toEqual(["warning"]);
    expect(await severities({ note: "\ud83d" })).toBeUndefined();
    expect(checksOf(await tools.write.invoke({ text: cut.replace("ud83d", "ud83d\\ude00") }))).toEqual([]);
  });

  it("keeps a malformed reply from a model", async () => {
    const result = await tools.reply.call({ result: { content: [{ type: "text", text: 7 }] } });
    expect(result.error.code).toBe("invalid_output");
  });
});

describe("noise on stdout", () => {
  it.each([
    [`\u001b[2Jloading\n${REPLY}`, '"loading"'],
    [`{"level":"info","id":3}\n${REPLY}`, "level"],
    [`no newline${REPLY}`, '"no newline"'],
    [`Sending: ${REPLY}${REPLY}`, '"Sending:"'],
    [`${REPLY}Sent: ${REPLY}`, '"Sent:"'],
    [`${REPLY}afterwards\n`, '"afterwards"'],
  ])("is a fault, and loses no reply: %j", async (written, words) => {
    expect(await tools.write.invoke({ text: written })).toMatchObject({
      kind: "returned",
      faults: [{ check: "clean-stdout", message: expect.stringContaining(words) }],
    });
  });

  it.each(["", "Received: "])("is a log of the requests, with the prefix %j", async (logPrefix) => {
    const { named } = await open(rawServer({ logPrefix }));
    await named.echo.invoke({});
    expect(await named.echo.invoke({ a: 1 })).toMatchObject({ output: { a: 1 }, faults: [{ check: "clean-stdout" }] });
  });

  it("is not a notification, or a line that ends in CRLF", async () => {
    const notification = '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":1}}\r\n';
    expect(checksOf(await tools.write.invoke({ text: notification + REPLY }))).toEqual([]);
  });

  it("is reported once when it comes at start-up", async () => {
    const { named, warnings } = await open(rawServer({ banner: "Listening" }));
    expect(warnings).toEqual([expect.stringContaining("Listening")]);
    expect(checksOf(await named.echo.invoke({}))).toEqual(["clean-stdout"]);
    expect(checksOf(await named.echo.invoke({}))).toEqual([]);
  });
});

it("gives an error without an id to the one call that waits", async () => {
  const outcome = await tools.reply.invoke({ id: null, error: { code: -32700, message: "Parse error" } });
  expect(outcome).toEqual({ kind: "refused", code: "error", message: "Parse error" });
});

it("bounds an error's text, and strips terminal escapes from it", async () => {
  const words = `\u001b]0;title\u0007\u001b[31mfirst\r\u009b2J ${"word ".repeat(50_000)}last`;
  const { message } = await tools.reply.invoke({ result: { content: text(words), isError: true } });
  expect(message).toMatch(/^first[ -~…]{1000,8010}last$/);
});

describe("a server's request for approval", () => {
  const form = (properties, required = []) => ({ type: "object", properties, required });
  const confirm = form({ sure: { type: "boolean" }, backups_too: { type: "boolean" } }, ["sure"]);

  it("is declined by default", async () => {
    expect((await tools.ask.invoke(confirm)).output).toEqual({ action: "decline" });
  });

  it("is accepted with approveRequests, unless it wants more than a yes", async () => {
    const { named } = await open(rawServer(), { approveRequests: true });
    const answerTo = async (asked) => (await named.ask.invoke(asked)).output;
    expect(await answerTo(confirm)).toEqual({ action: "accept", content: { sure: true } });
    expect((await answerTo(form({ go: { type: "string", enum: ["no", "Yes"] } }))).content).toEqual({ go: "Yes" });
    expect(await answerTo(form({ name: { type: "string" } }, ["name"]))).toEqual({ action: "decline" });
  });

  it("goes to the approver of a call, whose time is not counted", async () => {
    const asked = [];
    const approve = (request) => asked.push(request) && new Promise((resolve) => setTimeout(resolve, 1200, true));
    const result = await tools.ask.call(confirm, { approve, timeoutMs: 1000 });
    expect(result.output.action).toBe("accept");
    expect(asked).toEqual([{ tool: "ask", input: confirm, preview: expect.stringContaining("Delete it?") }]);
  });

  it("is declined when it could be about another caller's call", async () => {
    const waiting = new AbortController();
    const other = tools.ignore.invoke({}, { approve: () => true, signal: waiting.signal });
    expect((await tools.ask.invoke(confirm)).output).toEqual({ action: "decline" });
    waiting.abort();
    expect(await other).toMatchObject({ code: "cancelled" });
  });
});
