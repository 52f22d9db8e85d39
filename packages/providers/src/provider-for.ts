import type { Provider } from "./provider.js";
import { type ProviderId, providerIds } from "./provider-ids.js";
import * as providers from "./providers/index.js";

const byId = new Map<string, Provider>(Object.entries(providers));

export function providerFor(id: ProviderId): Provider {
  const provider = byId.get(id);
  if (provider) return provider;
  throw new Error(`There is no provider named ${JSON.stringify(id)}. Choose one of: ${providerIds.join(", ")}.`);
}
