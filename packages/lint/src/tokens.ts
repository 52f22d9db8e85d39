import type { Contract } from "@toolpact/core";

const BYTES_PER_TOKEN = 4;

/** Roughly what a definition adds to every request: its name, description and input schema. */
export function estimateTokens({ name, description, inputSchema }: Contract): number {
  // Bytes, since text outside ASCII costs more tokens a character.
  return Math.ceil(Buffer.byteLength(JSON.stringify({ name, description, inputSchema })) / BYTES_PER_TOKEN);
}
