import { existsSync, readFileSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import getReleasePlan from "@changesets/get-release-plan";
import { getPackages } from "@manypkg/get-packages";
import { type Contract, parseContractFile } from "@toolpact/core";
import semver from "semver";
import { type Bump, type Change, type Diff, rank } from "../change.js";
import { diffContracts } from "../diff.js";
import { Repository } from "./git.js";
import { lastRelease, type Package } from "./last-release.js";
import { neededAt, stepBetween } from "./versions.js";

export interface GateOptions {
  /** Any folder of the repository. Default: the current one. */
  cwd?: string;
  /** The contracts that a pack's code gives today, to catch a stale `contract.json`; `undefined` if it can't tell. */
  load?(folder: string): Promise<Contract[] | undefined>;
}

export interface PackVerdict extends Diff {
  name: string;
  folder: string;
  /** The release that it was compared with. A new pack has none. */
  tag?: string;
  /** The smallest changeset that covers `bump` at this pack's version. */
  needed: Bump;
  /** The step from that release to the version that the pending changesets lead to. */
  planned: Bump;
  /** Whether `planned` is at least `needed`. */
  covered: boolean;
  /** How the code differs from `contract.json`. */
  stale: Change[];
  passed: boolean;
}

export interface GateReport {
  root: string;
  passed: boolean;
  packs: PackVerdict[];
}

const CONTRACT_FILE = "contract.json";

/** Compares each package's `contract.json` with its last release, and with what the pending changesets ask for. */
export async function checkRelease({ cwd = process.cwd(), load }: GateOptions = {}): Promise<GateReport> {
  const { root, packages } = await readWorkspace(cwd);
  const repository = new Repository(root);
  const { releases } = await getReleasePlan(root).catch((cause: Error) => {
    throw new Error(
      `Can't read the changesets in ${join(root, ".changeset")}. Correct or remove the one that says this:\n${cause.message}`,
      { cause },
    );
  });
  const packs: PackVerdict[] = [];
  for (const pack of packages) {
    const path = posix.join(pack.folder, CONTRACT_FILE);
    const present = existsSync(join(root, path));
    if (!present && !repository.everHad(path)) continue;
    const contracts = present ? parse(readFileSync(join(root, path), "utf8"), path) : [];
    const live = present ? await load?.(join(root, pack.folder)) : undefined;
    const stale = live ? diffContracts(contracts, live).changes : [];
    const next = releases.find(({ name }) => name === pack.name)?.newVersion ?? pack.version;
    const judged = judge(repository, pack, contracts, next);
    const covered = rank(judged.planned) >= rank(judged.needed);
    const passed = covered && stale.length === 0;
    if (present || judged.tag) packs.push({ name: pack.name, folder: pack.folder, ...judged, covered, stale, passed });
  }
  if (packs.length === 0) {
    throw new Error(
      `No package in ${root} has a ${CONTRACT_FILE}. Write one beside its package.json: toolpact snapshot <target> > ${CONTRACT_FILE}`,
    );
  }
  return { root, passed: packs.every(({ passed }) => passed), packs };
}

function judge(
  repository: Repository,
  pack: Package,
  contracts: Contract[],
  next: string,
): Pick<PackVerdict, "tag" | "bump" | "changes" | "needed" | "planned"> {
  const release = lastRelease(repository, pack);
  if (repository.partial && pack.version !== (release?.version ?? "0.0.0")) {
    throw new Error(
      `${pack.name} ${pack.version} has no release tag, but this clone is shallow or leaves tags out. Run \`git fetch --tags --unshallow\`, or set \`fetch-depth: 0\` on actions/checkout.`,
    );
  }
  const path = posix.join(release?.folder ?? "", CONTRACT_FILE);
  const text = release && repository.read(release.tag, path);
  if (!release || text === undefined) return { bump: "none", changes: [], needed: "none", planned: "none" };
  const diff = diffContracts(parse(text, `${path} at ${release.tag}`), contracts);
  const from = semver.lt(pack.version, release.version) ? pack.version : release.version;
  return { tag: release.tag, ...diff, needed: neededAt(release.version, diff.bump), planned: stepBetween(from, next) };
}

async function readWorkspace(cwd: string): Promise<{ root: string; packages: Package[] }> {
  const { root, packages } = await getPackages(cwd).catch((cause: Error) => {
    throw new Error(`${cause.message}. Run the gate inside a repository that uses changesets.`, { cause });
  });
  if (!existsSync(join(root.dir, ".changeset", "config.json"))) {
    throw new Error(`${root.dir} has no .changeset/config.json. Set changesets up with \`npx @changesets/cli init\`.`);
  }
  return {
    root: root.dir,
    packages: packages.map(({ dir, packageJson: { name, version } }) => ({
      name,
      version: semver.valid(version) ?? "0.0.0",
      folder: relative(root.dir, dir).replaceAll(sep, "/") || ".",
    })),
  };
}

function parse(text: string, name: string): Contract[] {
  try {
    // Trimming drops a byte-order mark too.
    return parseContractFile(JSON.parse(text.trim()));
  } catch (cause) {
    throw new Error(`Can't read ${name}: ${(cause as Error).message}`, { cause });
  }
}
