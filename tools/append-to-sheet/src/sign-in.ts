import { createPrivateKey } from "node:crypto";
import type { Courier, Delivery } from "@toolpact/service";
import { SignJWT } from "jose/jwt/sign";
import { z } from "zod";
import type { KeyFile } from "./settings.js";

export const SCOPE = "https://www.googleapis.com/auth/spreadsheets";
export const GRANT_TYPE = "urn:ietf:params:oauth:grant-type:jwt-bearer";
/** Longer than a call lasts, so that no token expires during one. */
const MARGIN_S = 60;

export interface Token {
  text: string;
  usableUntil: number;
}

const Granted = z
  .object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.number().default(0) })
  .transform((grant) => ({ text: grant.access_token, usableUntil: Date.now() + (grant.expires_in - MARGIN_S) * 1000 }));
const Reason = z
  .object({ error: z.string(), error_description: z.string().default("no detail") })
  .transform(({ error, error_description }) => `${error}: ${error_description}`);

/** Trades a service account's signature for an access token. */
export async function signIn(account: KeyFile, deliver: Courier): Promise<Delivery<Token>> {
  const assertion = await new SignJWT({ iss: account.client_email, aud: account.token_uri, scope: SCOPE })
    .setProtectedHeader({ alg: "RS256", typ: "JWT" })
    .setIssuedAt()
    .setExpirationTime("30m")
    .sign(createPrivateKey(account.private_key));
  return deliver({
    service: "Google's sign-in",
    url: account.token_uri,
    request: { body: new URLSearchParams({ grant_type: GRANT_TYPE, assertion }) },
    effect: "none",
    success: Granted,
    reason: Reason,
  });
}
