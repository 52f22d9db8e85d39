import { toListing } from "@toolpact/core";
import type { Provider } from "../provider.js";

export const mcp: Provider<Record<string, unknown>> = {
  limits: { label: "MCP", checked: "2026-12", toolName: /^[A-Za-z0-9_.-]{1,128}$/, readsListing: true },
  define: (contracts) => contracts.map(toListing),
};
