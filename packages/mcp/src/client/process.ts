import type { ChildProcessWithoutNullStreams } from "node:child_process";
import spawn from "cross-spawn";

export interface Command {
  command: string;
  args?: string[];
  /** Added to this process's environment, all of which the server inherits. */
  env?: Record<string, string>;
  cwd?: string;
}

export interface Supervised {
  child: ChildProcessWithoutNullStreams;
  /** Ends the process and all that it started. `graceMs` is how long it gets after its stdin closes, and after SIGTERM. */
  stop(graceMs: number): Promise<void>;
}

const TICK_MS = 20;

/**
 * Waits on a pipe from this process, so it runs however this process ends, SIGKILL included, and no signal handler is
 * needed. It holds the server's stdin (3) open until it has listed the descendants, as some may have left the group.
 */
const REAPER = `
read ticks
descendants() { for child in $(pgrep -P $1 || cat /proc/$1/task/*/children); do echo $child; descendants $child; done; }
await() { left=\${ticks:-3}; while [ $left -gt 0 ] && kill -0 $1; do sleep ${TICK_MS / 1000}; left=$((left - 1)); done; }
family="-$1 $(descendants $1)"
exec 3>&-
await $1
kill -s TERM -- $family && await -$1
kill -s KILL -- $family
`;

const ended = (helper: ReturnType<typeof spawn>): Promise<void> =>
  new Promise((resolve) => helper.on("exit", () => resolve()).on("error", () => resolve()));

/** Starts a process that can't outlive this one. */
export function supervise({ command, args = [], env, cwd }: Command): Supervised {
  const windows = process.platform === "win32";
  const options = { cwd, env: { ...process.env, ...env }, detached: !windows, windowsHide: true };
  const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
  if (child.pid === undefined) return { child, stop: async () => {} };
  const pid = String(child.pid);
  if (windows) return { child, stop: () => ended(spawn("taskkill", ["/pid", pid, "/t", "/f"], { stdio: "ignore" })) };

  const reaper = spawn("/bin/sh", ["-c", REAPER, "toolpact-reaper", pid], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore", child.stdin],
  });
  const reaped = ended(reaper);
  reaper.stdin?.on("error", () => {});
  return {
    child,
    stop(graceMs: number): Promise<void> {
      child.stdin.destroy();
      reaper.stdin?.end(`${Math.ceil(graceMs / TICK_MS)}\n`);
      return reaped;
    },
  };
}
