import type { Provider } from "../provider.js";
import { anthropic, anthropicStrict } from "./anthropic.js";
import { gemini } from "./gemini.js";
import { mcp } from "./mcp.js";
import { openai, openaiChat, openaiChatStrict, openaiStrict } from "./openai.js";

export const providers = {
  mcp,
  openai,
  "openai-strict": openaiStrict,
  "openai-chat": openaiChat,
  "openai-chat-strict": openaiChatStrict,
  anthropic,
  "anthropic-strict": anthropicStrict,
  gemini,
} satisfies Record<string, Provider>;

export type ProviderId = keyof typeof providers;
export const providerIds = Object.keys(providers) as readonly ProviderId[];

export function providerFor(id: ProviderId): Provider {
  if (Object.hasOwn(providers, id)) return providers[id];
  throw new Error(`There is no provider named ${JSON.stringify(id)}. Choose one of: ${providerIds.join(", ")}.`);
}
