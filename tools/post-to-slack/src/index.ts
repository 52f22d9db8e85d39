import { defineActor, type Tool } from "@toolpact/core";
import { CALL_TIMEOUT_MS, courier, deliveryErrors } from "@toolpact/service";
import { z } from "zod";
import { messageFor } from "./message.js";
import { Post, Posted } from "./schemas.js";
import { type Options, settings } from "./settings.js";

export type { Options, Post, Posted };

const Accepted = z.string().trim().regex(/^ok$/);
const Reason = z.string().regex(/^[a-z_]+$/);

/** A setting that `options` leaves out is read from the environment at each call. */
export const postToSlack = (options: Options = {}): Tool<Posted> =>
  defineActor({
    name: "post_to_slack",
    description:
      "Posts a bulleted list, with an optional title, to the team's Slack channel. Use when the user asks to share a summary or an update with the team.",
    input: Post,
    output: Posted,
    errors: deliveryErrors,
    examples: [
      {
        input: { title: "Refunds today", bullets: ["3 granted", "1 waits for a photo"] },
        output: { status: "posted", title: "Refunds today", bullets: ["3 granted", "1 waits for a photo"] },
      },
    ],
    approval: options.approval,
    timeoutMs: CALL_TIMEOUT_MS,
    // The last part of the URL is a secret by itself.
    secrets: () => {
      const url = settings.peek(options, "webhookUrl");
      return [url, url?.split("/").at(-1)];
    },
    preview: ({ title, bullets }) =>
      [`Post to Slack: ${title ?? "(no title)"}`, ...bullets.map((bullet) => `• ${bullet}`)].join("\n"),
    async run(post, { signal, fail }) {
      const { webhookUrl } = settings.read(options, fail);
      const deliver = courier(signal, options);
      const sent = await deliver({
        service: "Slack",
        url: webhookUrl,
        request: { headers: { "content-type": "application/json" }, body: messageFor(post) },
        effect: "write",
        success: Accepted,
        reason: Reason,
      });
      if (!sent.ok) return fail(sent.code, sent.message);
      return { status: "posted" as const, title: post.title ?? null, bullets: post.bullets };
    },
  });

export default postToSlack();
