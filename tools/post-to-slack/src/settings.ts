import type { ActorDefinition } from "@toolpact/core";
import { defineSettings, serviceUrl, type Timing } from "@toolpact/service";
import type { Post, Posted } from "./schemas.js";

export interface Options extends Timing, Pick<ActorDefinition<typeof Post, typeof Posted, never>, "approval"> {
  webhookUrl?: string;
}

export const settings = defineSettings(
  { webhookUrl: serviceUrl },
  { webhookUrl: ["SLACK_WEBHOOK_URL", "the https URL of a Slack Incoming Webhook"] },
);
