import { type ProviderId, providerIds } from "@toolpact/providers";

/** Checked before any target is opened, so that a slip starts no server. */
export function readProvider(typed: string): ProviderId {
  const id = providerIds.find((known) => known === typed.trim().toLowerCase());
  if (id) return id;
  throw new Error(`There is no provider named "${typed}". Choose one of: ${providerIds.join(", ")}.`);
}
