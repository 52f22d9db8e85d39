import type { JsonSchema } from "@toolpact/core";
import type { Limits, Provider } from "../provider.js";

const limits: Limits = {
  label: "Gemini",
  checked: "2026-12",
  toolName: /^[A-Za-z_][A-Za-z0-9_.:-]{0,127}$/,
  parameterName: /^[A-Za-z_][A-Za-z0-9_]{0,63}$/,
  latestDraftOnly: true,
  needsItems: true, // weave-os/router#83
  refusedAtRoot: ["anyOf", "oneOf", "allOf"], // mastra-ai/mastra#22489
  besideRef: ["description", "default"], // anomalyco/opencode#12295
  recursion: "optional", // juspay/juspay-mcp#132
  perRequest: { tools: 512 },
  // The `parameters` field, which fails a request on any other key: decolua/9router#3018
  openApiKeywords: [
    ...["type", "nullable", "enum", "anyOf", "format", "pattern", "default", "example", "title", "description"],
    ...["items", "minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum"],
    ...["properties", "required", "propertyOrdering", "minProperties", "maxProperties"],
  ],
};

export interface Entry {
  functionDeclarations: { name: string; description: string; parametersJsonSchema: JsonSchema }[];
}

// Google's SDK keeps a schema that names its draft out of the narrower `parameters` field.
const $schema = "https://json-schema.org/draft/2020-12/schema";

export const gemini: Provider<Entry> = {
  limits,
  define(contracts) {
    const functionDeclarations = contracts.map(({ name, description, inputSchema }) => ({
      name,
      description,
      parametersJsonSchema: { $schema, ...inputSchema },
    }));
    return contracts.length > 0 ? [{ functionDeclarations }] : [];
  },
};
