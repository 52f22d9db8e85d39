import { compile } from "@toolpact/schema";
import { type Rule, warning } from "../rule.js";
import { ifUsable } from "../schemas.js";

export const outputSchema: Rule = {
  id: "output-schema",
  *inspect({ contract, output: [root] }) {
    if (contract.outputSchema === undefined) {
      yield warning(
        "/outputSchema",
        "There is no output schema. Add one, so that a model knows which fields come back.",
      );
    } else if (root && ifUsable(() => compile(root.schema)({ error: "It failed." }).length === 0)) {
      const message =
        'It accepts anything, even {"error": "…"}. List the fields, and require those that always come back.';
      yield warning("/outputSchema", message);
    }
  },
};
