import { nonBlankText } from "@toolpact/service";
import { z } from "zod";

export const Post = z.strictObject({
  bullets: z
    .array(nonBlankText(500).describe("One point: plain text, not blank, without a bullet mark"))
    .min(1)
    .max(20)
    .describe("The points to post, in order. Markup, mentions and links in them are shown as typed"),
  title: nonBlankText(150).optional().describe("A heading above the points: plain text, not blank"),
});
export type Post = z.output<typeof Post>;

export const Posted = z.object({
  status: z.literal("posted").describe("Slack accepted the message"),
  title: z.string().nullable().describe("The heading that was posted, or null if there was none"),
  bullets: z.array(z.string()).min(1).describe("The points that were posted"),
});
export type Posted = z.output<typeof Posted>;
