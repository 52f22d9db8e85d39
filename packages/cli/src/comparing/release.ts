import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Change } from "@toolpact/compat";
import type { Past } from "@toolpact/compat/gate";
import type { Json } from "@toolpact/core";
import type { Difference } from "@toolpact/harness";
import type { Workshop } from "../sides/workshop.js";
import { type CompareFlags, compareSides } from "./compare-sides.js";

/** The gate gives one verdict for one commit. */
const SEED = 1;

/** What a package does otherwise than its last release, as changes for the gate to weigh. */
export async function behaviourSince(
  workshop: Workshop,
  folder: string,
  release: Past,
  flags: CompareFlags,
): Promise<Change[]> {
  const old = await workshop.past(release.folder, release.revision);
  const now = await workshop.side(relative(".", folder) || ".");
  const config = flags.config ?? [join(folder, "toolpact.config.json")].find(existsSync);
  const { changes, inconclusive } = await compareSides(
    old,
    now,
    { ...flags, seed: flags.seed ?? SEED, config },
    { definitions: false },
  );
  if (inconclusive) throw new Error(inconclusive);
  return changes.map(asChange);
}

function asChange({ tool, verdict, message, steps, id, accepted }: Difference): Change {
  const breaks = verdict === "broken" && accepted === undefined;
  return {
    tool,
    side: "behaviour",
    verdict: breaks ? "breaking" : "compatible",
    path: "",
    message: `${message} ${accepted === undefined ? `Its id is ${id}.` : `Accepted: ${accepted}`}`,
    witness: steps as unknown as Json,
    bump: breaks ? "major" : "patch",
  };
}
