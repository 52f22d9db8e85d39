import type { Contract, JsonSchema } from "@toolpact/core";
import type { Limits, Provider } from "../provider.js";

const limits: Limits = {
  label: "OpenAI",
  checked: "2026-12",
  toolName: /^[A-Za-z0-9_-]{1,64}$/,
  latestDraftOnly: true,
  needsItems: true, // apify/apify-mcp-server#36; tuples too: AnswerDotAI/fastcore#798
  needsRootProperties: true, // github/github-mcp-server#1548
  refusedAtRoot: ["anyOf", "oneOf", "allOf", "enum", "const", "not"], // CherryHQ/stella#781
  // Lookaround: tombii/better-ccflare#357. Python's `re` must compile the rest: BerriAI/litellm#40485
  refusedInPatterns: [
    "lookaround",
    "a Unicode property",
    "a range that starts at a class",
    "JavaScript-only syntax",
    "an escape from another language, such as \\z",
  ],
  integersBelow: 2 ** 63, // traceroot-ai/traceroot#1971
  perRequestInPlaces: { tools: 128 }, // Chat Completions: musistudio/claude-code-router#686
};

const strictLimits: Limits = {
  ...limits,
  label: "OpenAI's strict mode",
  besideRef: [], // camel-ai/camel#3001
  perTool: {
    properties: 5_000,
    "levels of nesting": 10,
    "enum values": 1_000,
    "characters of names and values": 120_000,
    "characters in an enum of over 250 values": 15_000,
  },
  strict: {
    accepted: [
      ...["pattern", "minItems", "maxItems", "multipleOf"],
      ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
    ],
    refused: [
      ...["allOf", "oneOf", "not", "if", "then", "else", "dependencies", "dependentRequired", "dependentSchemas"],
      ...["uniqueItems", "contains", "minContains", "maxContains", "prefixItems", "additionalItems"],
      ...["patternProperties", "propertyNames", "minProperties", "maxProperties"],
      ...["unevaluatedItems", "unevaluatedProperties", "contentEncoding", "contentMediaType", "contentSchema"],
      ...["$anchor", "$dynamicAnchor", "$dynamicRef", "$recursiveAnchor", "$recursiveRef"],
    ],
    formats: ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"],
    allRequired: true,
    topLevelRefsOnly: true,
    // Line breaks: openai/openai-python#2133
    takesLiteral: (value) => typeof value !== "string" || !/["\n]/.test(value),
  },
};

export interface Declaration {
  name: string;
  description: string;
  parameters: JsonSchema;
  strict: boolean;
}

// With `strict` left out, Responses tries strict mode and Chat Completions doesn't.
function declare({ name, description, inputSchema }: Contract, { strict }: Limits): Declaration {
  return { name, description, parameters: inputSchema, strict: Boolean(strict) };
}

const responses = (mode: Limits): Provider<{ type: "function" } & Declaration> => ({
  limits: mode,
  define: (contracts) => contracts.map((contract) => ({ type: "function", ...declare(contract, mode) })),
});

const chat = ({ perRequestInPlaces, ...mode }: Limits): Provider<{ type: "function"; function: Declaration }> => ({
  limits: { ...mode, perRequest: perRequestInPlaces },
  define: (contracts) => contracts.map((contract) => ({ type: "function", function: declare(contract, mode) })),
});

export const openai = responses(limits);
export const openaiStrict = responses(strictLimits);
export const openaiChat = chat(limits);
export const openaiChatStrict = chat(strictLimits);
