import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { Difference } from "@toolpact/harness";
import { install, layOut } from "../published/lay-out.js";
import type { PublishedServer } from "../published/servers.js";
import { confined } from "./confine.js";
import type { Call, Heard } from "./direct-client.js";

const CLIENT = fileURLToPath(new URL("direct-client.js", import.meta.url));
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z|\w{3} \w{3} \d\d \d{4} [\d:]+/g;

/** What a fresh copy of a server says to calls that name `root`. */
function callDirectly(server: PublishedServer, calls: Call[], root: string): Heard {
  const layout = layOut(server);
  // Early releases keep their data beside their code.
  const copy = join(layout.root, "server");
  cpSync(join(install(server), server.package), copy, { recursive: true });
  symlinkSync(install(server), join(layout.root, "node_modules"));
  const job = JSON.stringify({ args: [join(copy, server.entry), ...layout.args.slice(1)], calls });
  const { report } = confined<Heard>(layout, CLIENT, [job.replaceAll(root, layout.root)]);
  return JSON.parse(JSON.stringify(report).replaceAll(layout.root, root).replace(TIME, "<time>"));
}

/** Those of the changes that the SDK's client doesn't see. */
export function unconfirmed(changes: Difference[], versions: PublishedServer[], root: string): Difference[] {
  const listings = versions.map((server) => callDirectly(server, [], root).tools);
  return changes.filter((change) => {
    const isOfDefinition = change.old === undefined;
    if (!isOfDefinition) return !showsInCalls(change, versions, root);
    const [was, is] = listings.map((tools) => tools.find(({ name }) => name === change.tool));
    return isDeepStrictEqual(was, is);
  });
}

function showsInCalls({ steps, verdict, check }: Difference, versions: PublishedServer[], root: string): boolean {
  const [old, now] = versions.map((server) => callDirectly(server, steps, root).answers);
  // A check weighs several answers, and says more of them than whether they failed.
  if (check) return !isDeepStrictEqual(old, now);
  const [was, is] = [old?.at(-1), now?.at(-1)];
  return verdict === "changed" ? !isDeepStrictEqual(was, is) : was?.failed !== is?.failed;
}
