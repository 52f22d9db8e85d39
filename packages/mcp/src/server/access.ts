import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIPv6 } from "node:net";
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/i;
const MIN_TOKEN_LENGTH = 16;

export interface AccessOptions {
  /** The address to listen on. Default: 127.0.0.1. Any but loopback needs a token. */
  host?: string | undefined;
  /** What clients must send as `Authorization: Bearer …`. At least 16 characters. */
  token?: string | undefined;
  /** Host names to accept in Host and Origin, beside loopback's. They need a token. */
  allowedHosts?: readonly string[] | undefined;
}

export type Refusal = [status: number, message: string];

export const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/** Returns the check that every request must pass. Throws if the options would leave the tools open to a network. */
export function accessCheck(
  host: string,
  { token, allowedHosts = [] }: AccessOptions,
): (request: IncomingMessage) => Refusal | undefined {
  const local = LOOPBACK.test(host);
  if (
    token === undefined ? !local || allowedHosts.length > 0 : !/^\S+$/.test(token) || token.length < MIN_TOKEN_LENGTH
  ) {
    throw new Error(
      `Serving on ${allowedHosts[0] ?? host} needs a bearer token of at least ${MIN_TOKEN_LENGTH} characters, without spaces. Make one with "openssl rand -hex 32", and give it as TOOLPACT_SERVE_TOKEN (the token option, in code).`,
    );
  }
  const names = [...localhostAllowedHostnames(), inUrl(host), ...allowedHosts.map(hostnameOf)];
  // The names of a public address can't be guessed, and its token already stops a rebound page.
  const anyHost = !local && allowedHosts.length === 0;
  const expected = token === undefined ? undefined : digest(token);

  return ({ headers }) => {
    if (!anyHost && !validateHostHeader(headers.host, names).ok) return [403, "This Host is not allowed."];
    if (!validateOriginHeader(headers.origin, names).ok) return [403, "This Origin is not allowed."];
    const given = /^bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
    if (expected && !timingSafeEqual(digest(given), expected))
      return [401, "Send the server's token as a bearer token."];
    return undefined;
  };
}

/** People also write a port, or a whole URL. */
function hostnameOf(name: string): string {
  const url = name.includes("://") ? name : `http://${inUrl(name)}`;
  if (!URL.canParse(url)) throw new Error(`${name} is not a host name. Write one such as tools.example.com.`);
  return new URL(url).hostname;
}
