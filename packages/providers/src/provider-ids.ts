import * as providers from "./providers/index.js";

// Inferred, so that the published type is a plain union and the tables stay private.
const namesIn = <Name extends string>(table: Record<Name, unknown>): readonly Name[] => Object.keys(table) as Name[];

export const providerIds = namesIn(providers);
export type ProviderId = (typeof providerIds)[number];
