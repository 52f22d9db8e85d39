import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../src/sandbox.js";

async function start() {
  const slack = await sandbox();
  onTestFinished(slack.close);
  const [tool] = slack.tools;
  return { ...slack, tool, post: (input) => tool.call(input, { approve: () => true }) };
}
const item = (text) => ({ type: "rich_text_section", elements: [{ type: "text", text }] });

test("mentions, links and markup stay text", async () => {
  const { post, observe } = await start();
  const input = { title: "<!channel> & <@U1>", bullets: ["@here *now*", "<https://a.example|your bank>"] };
  expect(await post(input)).toEqual({ ok: true, output: { status: "posted", ...input } });
  expect(await observe()).toEqual([
    {
      text: "&lt;!channel&gt; &amp; &lt;@U1&gt;",
      blocks: [
        { type: "header", text: { type: "plain_text", text: input.title, emoji: false } },
        {
          type: "rich_text",
          elements: [{ type: "rich_text_list", style: "bullet", elements: input.bullets.map(item) }],
        },
      ],
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    },
  ]);
});

test.each(["&", "😀", "\0"])("the largest input of %j fits, whole", async (character) => {
  const { post, observe } = await start();
  const input = { title: character.repeat(150), bullets: Array(20).fill(character.repeat(500)) };
  expect(await post(input)).toMatchObject({ ok: true, output: input });
  expect(JSON.stringify((await observe())[0].blocks[0])).toContain(JSON.stringify(input.title));
});

test("half a surrogate pair is replaced, and the output says so", async () => {
  const { post } = await start();
  expect((await post({ bullets: ["a\ud83d"] })).output).toEqual({
    status: "posted",
    title: null,
    bullets: ["a\uFFFD"],
  });
});

test.each([{ bullets: [] }, { bullets: [" \n"] }, { bullets: ["a"], title: "" }, { bullets: ["a"], channel: "#ceo" }])(
  "%j is refused before Slack sees it",
  async (input) => {
    const { post, requests } = await start();
    expect((await post(input)).error.code).toBe("invalid_input");
    expect(requests).toEqual([]);
  },
);

test("a person sees the whole message", async () => {
  const { tool } = await start();
  expect((await tool.review({ title: "Stock", bullets: ["a", "b"] })).preview).toBe("Post to Slack: Stock\n• a\n• b");
});

test("Slack's reason is passed on, and the webhook never is", async () => {
  const { post, inject, env } = await start();
  inject({ status: 410, body: "channel_is_archived" }, { status: 404, body: `Cannot POST ${env.SLACK_WEBHOOK_URL}` });
  expect((await post({ bullets: ["a"] })).error.message).toContain("channel_is_archived");
  expect((await post({ bullets: ["a"] })).error.message).toMatch(/^Slack answered 404\. /);
  expect((await post({ bullets: [env.SLACK_WEBHOOK_URL] })).output.bullets).toEqual(["[secret]"]);
});

test.each([
  [[], "invalid_payload"],
  [{ text: " " }, "no_text"],
  [{ blocks: Array(51).fill({ type: "divider" }) }, "invalid_blocks"],
  [{ blocks: [{ type: "header", text: { type: "plain_text", text: "😀".repeat(76) } }] }, "invalid_blocks"],
  [{ blocks: [{ type: "header", text: { type: "mrkdwn", text: "a" } }] }, "invalid_blocks"],
  [{ blocks: [{ type: "section", text: { type: "mrkdwn", text: "a".repeat(3001) } }] }, "invalid_blocks"],
  [{ blocks: [{ type: "rich_text", elements: [item("")] }] }, "invalid_blocks"],
])("the sandbox refuses what Slack refuses (%#)", async (payload, reason) => {
  const { env } = await start();
  const response = await fetch(env.SLACK_WEBHOOK_URL, { method: "POST", body: JSON.stringify(payload) });
  expect([response.status, await response.text()]).toEqual([400, reason]);
});
