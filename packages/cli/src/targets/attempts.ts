import type { Attempt as Refused } from "@toolpact/seal";

/** Generated input can name a new host with every call. */
const MAX_KEPT = 200;
const MAX_TOLD = 5;
const LOCAL_PORT = /^(localhost|127\.[\d.]+|\[::1\]):/;

/** Something outside the seal that a server tried to reach. */
export interface Attempt extends Refused {
  /** The flag that allows it. */
  flag: "--live" | "--no-seal" | "--api";
}

export class Attempts {
  readonly #seen = new Map<string, Attempt>();

  readonly add = ({ kind, address }: Refused, flag: Attempt["flag"] = "--live"): void => {
    if (this.#seen.size >= MAX_KEPT && kind === "host") return;
    this.#seen.set(address, { kind, address, flag: kind === "daemon" ? "--no-seal" : flag });
  };

  /** The hosts in whose place a stand-in has made up the replies. */
  addAnswered(hosts: string[], flag: Attempt["flag"]): void {
    for (const address of hosts) this.add({ kind: LOCAL_PORT.test(address) ? "port" : "host", address }, flag);
  }

  /** Each once. A host is left out where the same with a port is known. */
  list(): Attempt[] {
    const all = [...this.#seen.values()];
    return all.filter(({ address }) => !all.some((other) => other.address.startsWith(`${address}:`)));
  }
}

/** One line for each flag. */
export function describeAttempts(attempts: Attempt[]): string[] {
  return [...new Set(attempts.map(({ flag }) => flag))].map((flag) => {
    const own = attempts.filter((attempt) => attempt.flag === flag);
    // Hosts last, since they can be many.
    const addresses = own
      .sort((a, b) => Number(a.kind === "host") - Number(b.kind === "host"))
      .map(({ address }) => address);
    const more = addresses.length > MAX_TOLD ? ` and ${addresses.length - MAX_TOLD} more` : "";
    const told = addresses.slice(0, MAX_TOLD).join(", ") + more;
    return flag === "--api"
      ? `No description covers its requests to ${told}, so they went unchecked. Pass one that names the address, with --api.`
      : `The seal kept it from ${told}. ${flag} allows that.`;
  });
}
