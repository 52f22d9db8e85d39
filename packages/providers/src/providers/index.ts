// Each export's name is the provider's id.
export { anthropic, anthropicStrict as "anthropic-strict" } from "./anthropic.js";
export { gemini } from "./gemini.js";
export { mcp } from "./mcp.js";
export {
  openai,
  openaiChat as "openai-chat",
  openaiChatStrict as "openai-chat-strict",
  openaiStrict as "openai-strict",
} from "./openai.js";
