// The tools that the MCP conformance suite expects a server to have.
import { createTool } from "@toolpact/core";

const text = { type: "text", text: "Hello." };
const image = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" };
const audio = { type: "audio", mimeType: "audio/wav", data: "UklGRg==" };
const resource = { type: "resource", resource: { uri: "test://note", mimeType: "text/plain", text: "A note." } };
const newKeywords = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  $defs: { address: { type: "object", properties: { city: { type: "string" } } } },
  properties: { address: { $ref: "#/$defs/address" } },
  additionalProperties: false,
};

const tool = (name, outcome, inputSchema = { type: "object" }) =>
  createTool({ contract: { name, description: "A fixture.", effect: "read", inputSchema }, run: () => outcome });
const showing = (...content) => ({ kind: "returned", content });

export default [
  tool("test_simple_text", showing(text)),
  tool("test_image_content", showing(image)),
  tool("test_audio_content", showing(audio)),
  tool("test_embedded_resource", showing(resource)),
  tool("test_multiple_content_types", showing(text, image, resource)),
  tool("test_error_handling", { kind: "refused", code: "broken", message: "It always fails." }),
  tool("json_schema_2020_12_tool", showing(text), newKeywords),
];
