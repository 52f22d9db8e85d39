import type { Contract } from "@toolpact/core";
import { fitAll, type Refusal } from "./fit.js";
import { providerFor } from "./provider-for.js";
import type { ProviderId } from "./provider-ids.js";

export interface Exported {
  /** What goes in a request's `tools`. */
  tools: unknown[];
  /** The tools that were left out, because the provider can't express them. */
  refused: Refusal[];
}

/** Writes contracts in a provider's dialect. */
export function exportTools(contracts: readonly Contract[], id: ProviderId): Exported {
  const provider = providerFor(id);
  const { fitted, refused } = fitAll(contracts, provider.limits);
  return { tools: provider.define(fitted.map(({ contract }) => contract)), refused };
}
