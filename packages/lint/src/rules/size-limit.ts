import { Budget } from "@toolpact/providers/internal";
import { error, type Rule } from "../rule.js";

export const sizeLimit: Rule = {
  id: "size-limit",
  *inspect({ input: [root], limits, request }) {
    const excess = root && (new Budget(limits.perTool, "tool").spend(root.schema) ?? request.spend(root.schema));
    if (excess) yield error("/inputSchema", `${limits.label} ${excess}. Send fewer or smaller tools.`);
  },
};
