import { isScalar, type Limits, type ObjectSchema, type Provider } from "../provider.js";

const limits: Limits = {
  label: "Anthropic",
  checked: "2026-12",
  // A request takes 128, but tool search and Claude Desktop stop at 64: anthropics/claude-code#21492, #34960
  toolName: /^[A-Za-z0-9_-]{1,64}$/,
  parameterName: /^[A-Za-z0-9_.-]{1,64}$/, // anthropics/claude-code#79418
  latestDraftOnly: true, // openclaw/openclaw#98588, Dokploy/mcp#74
  refusedAtRoot: ["anyOf", "oneOf", "allOf"], // marianfoo/mcp-sap-docs#51
  integersBelow: 2 ** 63, // RevenueCat/ai-toolkit#26
};

const strictLimits: Limits = {
  ...limits,
  label: "Anthropic's strict mode",
  refusedInPatterns: ["lookaround", "a back-reference", "a word boundary"],
  recursion: "none",
  perRequest: { tools: 20, "optional parameters": 24, "parameters with a union type": 16 },
  strict: {
    accepted: ["default", "pattern", "minItems"],
    refused: [
      ...["oneOf", "not", "if", "then", "else", "$comment", "minLength", "maxLength"],
      ...["propertyNames", "patternProperties", "minProperties", "maxProperties", "dependentRequired"],
      ...["unevaluatedProperties", "discriminator"],
      ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
      ...["maxItems", "uniqueItems", "prefixItems", "contains", "minContains", "maxContains"],
    ],
    formats: ["date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"],
    plainUnions: true, // BerriAI/litellm#37881
    untypedLiterals: true,
    maxMinItems: 1,
    takesLiteral: isScalar,
  },
};

export interface Entry {
  name: string;
  description: string;
  input_schema: ObjectSchema;
  strict?: true;
}

const messages = (mode: Limits): Provider<Entry> => ({
  limits: mode,
  define: (contracts) =>
    contracts.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: "object" },
      ...(mode.strict && { strict: true }),
    })),
});

export const anthropic = messages(limits);
export const anthropicStrict = messages(strictLimits);
