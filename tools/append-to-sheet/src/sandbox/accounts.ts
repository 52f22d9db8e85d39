import { generateKeyPairSync, type KeyPairKeyObjectResult } from "node:crypto";
import { type StandIn, standIn } from "@toolpact/service/sandbox";
import { jwtVerify } from "jose/jwt/verify";
import { GRANT_TYPE, SCOPE } from "../sign-in.js";

const ACCOUNT = "agent@sandbox.example";
/** Making a key pair is slow, so the sandboxes of one process share it. */
let keys: KeyPairKeyObjectResult | undefined;

export interface Accounts extends StandIn {
  /** The text of the one service account's key file. */
  credentials: string;
  accessToken: string;
  secrets: string[];
}

/** A stand-in for Google's token endpoint, which checks the signature and the claims. */
export async function accounts(): Promise<Accounts> {
  keys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
  const { publicKey, privateKey } = keys;
  const accessToken = `ya29.${crypto.randomUUID()}`;
  const server = await standIn(async ({ url, body }) => {
    const refuse = (error: string): { status: number; body: unknown } => ({ status: 400, body: { error } });
    const form = new URLSearchParams(String(body));
    if (form.get("grant_type") !== GRANT_TYPE) return refuse("unsupported_grant_type");
    const demands = { algorithms: ["RS256"], issuer: ACCOUNT, audience: url.href, requiredClaims: ["iat", "exp"] };
    const jwt = await jwtVerify(form.get("assertion") ?? "", publicKey, demands).catch(() => undefined);
    if (!jwt || Number(jwt.payload.exp) - Number(jwt.payload.iat) > 3600) return refuse("invalid_grant");
    if (jwt.payload.scope !== SCOPE) return refuse("invalid_scope");
    return { status: 200, body: { access_token: accessToken, token_type: "Bearer", expires_in: 3599 } };
  });
  const private_key = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  const keyFile = { type: "service_account", client_email: ACCOUNT, private_key, token_uri: `${server.url}/token` };
  return { ...server, credentials: JSON.stringify(keyFile), accessToken, secrets: [private_key, accessToken] };
}
