import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { masker, secretsIn } from "@toolpact/core";
import { onExit } from "signal-exit";
import { type Manifest, OUT_OF_MEMORY, type Start, type ToHost, type ToWorker } from "./protocol.js";
import { relay } from "./relay.js";

// By way of `dist`, so that the sources find it too when a test runner loads them.
const MAIN = fileURLToPath(new URL("../dist/worker/main.js", import.meta.url));
// The plain warnings are Node's advice on a package's `type`, which the worker copes without.
const NODE = [process.execPath, "--enable-source-maps", "--disable-warning=Warning", MAIN];
const HAS_PROCESS_GROUPS = process.platform !== "win32";
/** How long the pipes of a dead worker may stay open, held by something that it detached. */
const DRAIN_MS = 1_000;

export interface Launch extends Omit<Start, "folder"> {
  loadTimeoutMs: number;
  /** The command that starts a worker on another runtime than Node. */
  command?: ((folder: string) => string[]) | undefined;
}

const live = new Set<WorkerProcess>();
onExit(() => {
  for (const worker of live) worker.discard();
});

/**
 * A process, not a thread: a thread can't be ended inside a native call, shares the host's stdout descriptor,
 * and takes the host with it when an add-on or an allocation fails.
 */
export class WorkerProcess {
  /** Rejects with the reason if the module does not load. */
  readonly loaded: Promise<Manifest>;
  /** Says why it ended, once its output has been passed on and its folder removed. */
  readonly ended: Promise<string>;
  onMessage: (message: ToHost) => void = () => {};
  readonly #child: ChildProcess;
  readonly #folder = mkdtempSync(join(tmpdir(), "toolpact-worker-"));
  #mask = lineMasker([]);
  #reason: string | undefined;

  constructor({ command, loadTimeoutMs, ...start }: Launch) {
    const folder = this.#folder;
    const [program = "", ...args] = command?.(folder) ?? NODE;
    this.#child = spawn(program, args, {
      stdio: ["ignore", "pipe", "pipe", "ipc"],
      detached: HAS_PROCESS_GROUPS,
      env: {
        ...process.env,
        ...(command && { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" }),
        ...(start.sandbox && { TMPDIR: folder, TMP: folder, TEMP: folder }),
      },
    });
    live.add(this);
    for (const stream of [this.#child.stdout, this.#child.stderr]) relay(stream, (text) => this.#mask(text));
    this.ended = this.#watchEnd(start.memoryMb);
    this.loaded = this.#watchLoad(loadTimeoutMs);
    this.send({ ...start, folder });
  }

  send(message: Start | ToWorker): void {
    // A failed write means that the worker is gone, which `ended` reports.
    this.#child.send?.(message, () => {});
  }

  /** Ends the worker, and whatever it started. */
  kill(reason?: string): void {
    this.#reason ??= reason;
    const { pid } = this.#child;
    if (!pid || !live.has(this)) return;
    try {
      process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }

  discard(): void {
    this.kill();
    live.delete(this);
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #watchLoad(timeoutMs: number): Promise<Manifest> {
    const hung = `It was still loading after ${timeoutMs} ms. Move slow work and endless loops out of its top level.`;
    const timer = setTimeout(() => this.kill(hung), timeoutMs);
    return new Promise<Manifest>((resolve, reject) => {
      this.#child.on("message", (message: ToHost | null) => {
        if (message?.type === "loaded") {
          this.#mask = lineMasker(message.manifest.secrets);
          resolve(message.manifest);
        } else if (message?.type === "failed") this.kill(message.message);
        else if (message) this.onMessage(message);
      });
      this.ended.then((reason) => reject(new Error(this.#mask(reason))));
    }).finally(() => clearTimeout(timer));
  }

  #watchEnd(memoryMb: number): Promise<string> {
    const child = this.#child;
    child.on("error", (error) => this.kill(error.message));
    child.on("exit", () => {
      this.kill();
      setTimeout(() => [child.stdout?.destroy(), child.stderr?.destroy()], DRAIN_MS).unref();
    });
    return new Promise((resolve) => {
      child.on("close", (status, signal) => {
        if (existsSync(join(this.#folder, OUT_OF_MEMORY))) this.#reason = `It used more than ${memoryMb} MB of memory.`;
        this.discard();
        resolve(
          this.#reason ??
            (signal
              ? `It was ended by ${signal}.`
              : `It exited with status ${status}, as process.exit(${status}) does.`),
        );
      });
    });
  }
}

/** Output is masked a line at a time, so each line of a secret counts as one. */
function lineMasker(secrets: string[]): (text: string) => string {
  return masker([...secretsIn(process.env), ...secrets].flatMap((secret) => [secret, ...secret.split(/\r?\n/)]));
}
