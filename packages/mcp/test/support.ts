import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { type ConnectOptions, connect, type ServerAddress } from "../src/client/index.js";

export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const rawServer = (setup = {}) => ({
  command: process.execPath,
  args: [fixture("raw-server.js"), JSON.stringify(setup)],
});

export const byName = ({ tools }) => Object.fromEntries(tools.map((tool) => [tool.contract.name, tool]));

/** Connects for the length of one test. */
export async function open(address: ServerAddress, options?: ConnectOptions) {
  const opened = await connect(address, options);
  onTestFinished(() => opened.close());
  return { ...opened, named: byName(opened) };
}
