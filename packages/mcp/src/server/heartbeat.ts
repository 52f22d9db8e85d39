import type { ServerContext } from "@modelcontextprotocol/server";

const INTERVAL_MS = 1_000;

/**
 * Reports the seconds that a call has taken, to a client that asked for progress. Many give up after a silent minute,
 * which a slow tool or a person's approval can outlast.
 */
export function startHeartbeat({ mcpReq }: ServerContext): NodeJS.Timeout | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    const params = { progressToken, progress: ++progress };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  }, INTERVAL_MS);
}
