import type { KnownBlock, RichTextSection } from "@slack/types";
import type { Post } from "./schemas.js";

const MAX_HEADER_LENGTH = 150;

/** Slack parses nothing in rich text or a plain header, so only the notification's text needs escaping. */
export function messageFor({ title, bullets }: Post): string {
  const list: KnownBlock = {
    type: "rich_text",
    elements: [{ type: "rich_text_list", style: "bullet", elements: bullets.map((bullet) => section(bullet)) }],
  };
  return JSON.stringify({
    text: (title ?? bullets[0])?.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    blocks: title ? [heading(title), list] : [list],
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
  });
}

/** The schema counts code points. Where Slack might count more, as it could for emoji, the title is a bold line. */
const heading = (text: string): KnownBlock =>
  text.length <= MAX_HEADER_LENGTH
    ? { type: "header", text: { type: "plain_text", text, emoji: false } }
    : { type: "rich_text", elements: [section(text, { bold: true })] };

const section = (text: string, style?: { bold: true }): RichTextSection => ({
  type: "rich_text_section",
  elements: [{ type: "text", text, style }],
});
