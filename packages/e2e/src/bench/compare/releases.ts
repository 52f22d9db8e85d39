import { type PublishedServer, referenceFilesystem, serverNamed } from "../published/servers.js";

/** Each version with the next. */
const pairsOf = (server: PublishedServer, versions: string): [PublishedServer, PublishedServer][] => {
  const all = versions.split(" ").map((version) => ({ ...server, version }));
  return all.slice(1).map((now, index) => [all[index] as PublishedServer, now]);
};

/** Every version of the two reference servers, in the order of publishing. */
export const releases = [
  ...pairsOf(serverNamed("memory"), "0.6.2 2025.4.25 2025.8.4 2025.9.25 2025.11.25 2026.1.26 2026.7.4 2026.8.31"),
  ...pairsOf(
    referenceFilesystem,
    "0.5.1 0.6.2 2025.1.14 2025.3.28 2025.7.1 2025.7.29 2025.8.18 2025.8.21 2025.11.25 2025.12.18 2026.1.14 2026.7.4 2026.7.10 2026.8.31 2.0.1 2.3.0",
  ),
];
