// A thread of its own, so that it still runs while a tool is in an endless loop.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY, type Start } from "../protocol.js";

const { folder, memoryMb, host } = workerData as Start & { host: number };

setInterval(() => {
  if (process.ppid !== host) {
    rmSync(folder, { recursive: true, force: true });
    process.kill(-process.pid, "SIGKILL");
  } else if (process.memoryUsage.rss() > memoryMb * 2 ** 20) {
    writeFileSync(join(folder, OUT_OF_MEMORY), "");
    process.kill(process.pid, "SIGKILL");
  }
}, 50);
