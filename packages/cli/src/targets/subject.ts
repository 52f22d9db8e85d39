import {
  type Command,
  daemonIn,
  type Fetched,
  fetchPackages,
  openSeal,
  type Seal,
  SealUnavailable,
} from "@toolpact/seal";
import type { StandInProxy } from "@toolpact/upstream";
import { note } from "../output.js";
import { type Attempt, Attempts, describeAttempts } from "./attempts.js";
import { describeTarget, hostOf, openTarget } from "./index.js";
import type { Host, OpenTarget, Target, TargetOptions } from "./kind.js";
import { prepareStandIn } from "./stand-in.js";
import {
  REMEDIES,
  type Surroundings,
  type SurroundingsOptions,
  surroundingsFor,
  wantsNetwork,
} from "./surroundings.js";

const QUIET_FETCH_MS = 3_000;

export type SubjectOptions = TargetOptions & SurroundingsOptions;

/** A target that can be opened again and again, in the surroundings that the flags ask for. */
export interface Subject {
  /** A fresh session. Under a seal, it sees no write of any other. */
  open(): Promise<OpenTarget>;
  /** Whether `open` starts the tools anew. It can't for a URL. */
  reopens: boolean;
  surroundings: Surroundings;
  /** What its sessions have tried to reach, in vain. Complete once they are closed. */
  attempts(): Attempt[];
}

export async function subjectFor(target: Target, given: SubjectOptions): Promise<Subject> {
  const options = { sandbox: "packs" as const, ...given };
  const host = await hostOf(target, options);
  const away = outOfReach(host);
  if (away && (options.api || options.record)) {
    throw new Error(
      `${options.api ? "--api" : "--record"} can't reach the requests of ${describeTarget(target)}: ${away}`,
    );
  }
  const sandboxed = host?.type === "worker" && host.sandboxed;
  // A sandbox may use a database on this machine.
  const closed = sandboxed ? options.sealed === true : !wantsNetwork(options);
  const attempts = new Attempts();
  const server = host?.type === "command" ? host : undefined;
  const [command = "", ...args] = server?.command ?? [];
  const named = [...args, ...Object.values(server?.env ?? {})];
  const newSeal = (): Promise<Seal> =>
    openSeal({ network: closed ? "closed" : "real", cwd: server?.cwd, args: named, onAttempt: attempts.add });

  let { spare, why }: FirstSeal = options.seal === false ? {} : away ? { why: away } : await firstSeal(newSeal);
  if (why && options.sealed)
    throw new Error(`${describeTarget(target)} can't be sealed, which --sealed demands: ${why}`);
  const hasSeal = spare !== undefined;
  const surroundings = surroundingsFor(options, hasSeal, sandboxed);
  if (why && !sandboxed) surroundings.why = `No seal: ${why}`;

  const proxied = !sandboxed && (surroundings.network === "stand-in" || options.record !== undefined);
  const newStandIn = proxied ? await prepareStandIn(options, { ...process.env, ...server?.env }) : undefined;
  // What a runner fetches inside a seal is thrown away with it, so this also serves a real network.
  const fetched: Fetched =
    server && (hasSeal || proxied) ? await fetchAloud({ ...server, command, args }) : { env: {} };

  async function open(): Promise<OpenTarget> {
    const ready = spare;
    spare = undefined;
    const seal = hasSeal ? (ready ?? (await newSeal().catch(lost))) : undefined;
    let standIn: StandInProxy | undefined;
    async function release(): Promise<void> {
      await seal?.close();
      if (standIn && !options.record) attempts.addAnswered(standIn.hosts(), options.api ? "--api" : "--live");
      await standIn?.close();
    }
    try {
      standIn = await newStandIn?.();
      if (standIn) await seal?.admit(standIn.port);
      const opened = await openTarget(target, {
        ...options,
        allowWrites: surroundings.calls === "all",
        async launch(wanted) {
          // A worker's command is known only now, and one on Deno may import from the web.
          if (!server && standIn) await fetchAloud(wanted);
          const whole = standIn ? { ...wanted, env: { ...wanted.env, ...fetched.env, ...standIn.env } } : wanted;
          return seal?.launch(whole) ?? whole;
        },
      });
      const close = opened.close.bind(opened);
      return Object.assign(opened, standIn && { upstream: standIn.upstream }, {
        close: () => close().finally(release),
      });
    } catch (cause) {
      await release();
      const hints = describeAttempts(attempts.list());
      if (fetched.complaint) hints.push(`Fetching its packages failed:\n${fetched.complaint}`);
      throw hints.length > 0 ? new Error([(cause as Error).message, ...hints].join("\n"), { cause }) : cause;
    }
  }

  return { open, reopens: host?.type !== "remote", surroundings, attempts: () => attempts.list() };
}

/** Why neither a seal nor the stand-in's variables would reach the tools, with the remedy. */
function outOfReach(host: Host | undefined): string | undefined {
  if (!host) return "toolpact does not start its tools itself.";
  if (host.type === "remote")
    return "a URL's server runs elsewhere. Give the command that starts it on stdio, after --.";
  const daemon = host.type === "command" ? daemonIn(host.command) : undefined;
  return daemon && `${daemon} has the server run elsewhere. Give the server's own command.`;
}

function fetchAloud(command: Command): Promise<Fetched> {
  const timer = setTimeout(note, QUIET_FETCH_MS, `Fetching what ${command.command} needs, before the server starts…`);
  return fetchPackages(command).finally(() => clearTimeout(timer));
}

interface FirstSeal {
  spare?: Seal | undefined;
  why?: string;
}

/** The seal for the first session, since only making one shows that there can be one. Or else why not, with the remedy. */
async function firstSeal(newSeal: () => Promise<Seal>): Promise<FirstSeal> {
  try {
    return { spare: await newSeal() };
  } catch (error) {
    if (error instanceof SealUnavailable) return { why: `${error.message}. ${REMEDIES[error.obstacle]}` };
    throw error;
  }
}

/** The run has been promised a seal, so it can't go on without one. */
function lost(cause: Error): never {
  throw new Error(`A new seal could not be made, so nothing was started: ${cause.message}.`, { cause });
}
