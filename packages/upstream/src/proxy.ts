import { fileURLToPath } from "node:url";
import type { Upstream } from "@toolpact/core";
import type { Api } from "./api.js";
import type { Recorder } from "./har/record.js";
import { asksForToken, madeUp } from "./made-up.js";
import { authority } from "./network/authority.js";
import { listen } from "./network/listen.js";
import { Script } from "./script.js";

/** Tests run this file's source, and Node needs the preload compiled. */
const PRELOAD = fileURLToPath(new URL("../dist/network/preload.cjs", import.meta.url));
const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];
const TRUST_VARIABLES = [
  ...["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE", "HTTPLIB2_CA_CERTS"],
  ...["GIT_SSL_CAINFO", "DENO_CERT"],
];

export interface ProxyOptions {
  /** Without it, each request gets a plain success. */
  api?: Api | undefined;
  /** Decides the values in replies. Default: 0. */
  seed?: number | undefined;
  /** Sends each request on to the real service, and saves the exchange. Nothing else ever forwards one. */
  record?: Recorder | undefined;
  /** The environment that the server would have had, whose `NODE_OPTIONS` is kept. */
  env?: Readonly<Record<string, string | undefined>> | undefined;
}

export interface StandInProxy {
  /** On 127.0.0.1. */
  port: number;
  /** The variables that send a process's HTTP and HTTPS requests here. */
  env: Record<string, string>;
  /** The files that those variables name. */
  files: string[];
  upstream: Upstream;
  /** The hosts of the requests that no description knew. */
  hosts(): string[];
  close(): Promise<void>;
}

/** Starts a stand-in for whatever web APIs another process calls. */
export async function startProxy({ api, seed = 0, record, env = {} }: ProxyOptions = {}): Promise<StandInProxy> {
  const upstream = new Script();
  const hosts = new Set<string>();
  const { file: certificate } = await authority();
  const { port, close } = await listen(async (request) => {
    const reading = api?.read(request);
    if (!reading && !asksForToken(request)) hosts.add(request.address.host);
    return upstream.answer(request, reading, async () => {
      if (record) return { ...(await record.forward(request)), problems: reading?.problems ?? [] };
      return reading?.answer(seed) ?? madeUp(request);
    });
  });
  const preload = `--require ${JSON.stringify(PRELOAD)}`;
  // NODE_EXTRA_CA_CERTS would make Node parse all of its own roots at each start.
  const options = env.NODE_OPTIONS?.replace(/--use-(bundled|system)-ca/g, "") ?? "";
  return {
    port,
    env: {
      ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, `http://127.0.0.1:${port}`])),
      ...Object.fromEntries(TRUST_VARIABLES.map((name) => [name, certificate])),
      NO_PROXY: "",
      no_proxy: "",
      NODE_OPTIONS: `${preload} --use-openssl-ca ${options}`.trim(),
      TOOLPACT_STAND_IN_PORT: String(port),
    },
    files: [certificate, PRELOAD],
    upstream,
    hosts: () => [...hosts],
    async close() {
      await close();
      await record?.save();
    },
  };
}
