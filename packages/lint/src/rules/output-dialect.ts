import { pointer } from "@toolpact/providers/limits";
import { error, type Rule, warning } from "../rule.js";

/** MCP clients compile the output schema themselves, and most do it with Ajv. */
export const outputDialect: Rule = {
  id: "output-dialect",
  *inspect({ output, limits }) {
    if (!limits.readsListing) return;
    const declared = output[0]?.schema.$schema;
    if (typeof declared === "string" && !declared.includes("/draft/2020-12/schema")) {
      // The official client reads these drafts, but some releases didn't: anthropics/claude-code#90549
      const report = /\/(draft-0[67]|draft\/2019-09)\/schema/.test(declared) ? warning : error;
      yield report(
        "/outputSchema/$schema",
        "Some MCP clients fail each call unless this is draft 2020-12. Use that draft.",
      );
    }
    for (const { schema, path } of output) {
      if ("nullable" in schema && !("type" in schema)) {
        yield error(
          pointer(path, "nullable"),
          'Ajv can\'t compile "nullable" without "type". Use anyOf with { "type": "null" }.',
        );
      }
    }
  },
};
