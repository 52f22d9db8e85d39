import { type Rule, warning } from "../rule.js";

const MAX_TOOLS = 10;

export const toolCount: Rule = {
  id: "tool-count",
  *inspect({ contracts, index }) {
    if (index !== MAX_TOOLS) return;
    yield warning(
      "",
      `There are ${contracts.length} tools, and a model chooses best among ${MAX_TOOLS} or fewer. Split them between agents.`,
    );
  },
};
