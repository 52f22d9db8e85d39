import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { onOwnMachine } from "./support/own-machine.js";

const server = readFileSync(new URL("support/probe-server.mjs", import.meta.url), "utf8");
const SERVER = ["--", "../node", "server.mjs"];
const API = JSON.stringify({
  openapi: "3.0.3",
  info: { title: "Things", version: "1" },
  servers: [{ url: "http://127.0.0.1:4000" }],
  paths: { "/things": { get: { responses: { 200: { description: "The things" } } } } },
});

/** Runs `toolpact test` as a plain user, beside a database, a web API and a registry that count their visitors. */
async function tested(args: string[], files = {}, before = "") {
  const main = `
    import { execFile, execSync } from "node:child_process";
    import fs from "node:fs";
    import http from "node:http";
    import net from "node:net";
    const reached = new Set();
    net.createServer((socket) => { reached.add("database"); socket.end(); }).listen(5432).unref();
    http.createServer((_, response) => { reached.add("api"); response.end("real things"); }).listen(4000).unref();
    ${before}
    const args = ["../repository/packages/cli/bin/toolpact.js", "test", "--runs", "2", "--seed", "1", "--no-save", ...${JSON.stringify(args)}];
    execFile("../node", args, (error, stdout, stderr) => {
      console.log(JSON.stringify({ status: error?.code ?? 0, stdout, stderr, reached: [...reached].sort() }));
      process.exit();
    });`;
  const all = { "main.mjs": main, "server.mjs": server, "api.json": API, precious: "", ...files };
  const { stdout, stderr, left, base } = await onOwnMachine("a plain user", all, "main.mjs");
  expect(stderr).toBe("");
  return { ...JSON.parse(stdout), left, base };
}

const called = (stdout: string) => JSON.parse(stdout).tools.flatMap(({ name, calls }) => (calls > 0 ? [name] : []));

test.each([
  ["", "kept", [], ["look", "wipe"]],
  ["--sealed --allow-writes", "kept", [], ["look", "wipe"]],
  ["--live", "kept", ["api", "database"], ["look"]],
  ["--live --api api.json", "kept", ["database"], ["look"]],
  ["--allow-writes", "kept", ["api", "database"], ["look", "wipe"]],
  ["--allow-writes --api api.json", "kept", [], ["look", "wipe"]],
  ["--no-seal", "kept", ["api", "database"], ["look"]],
  ["--no-seal --allow-writes --api api.json", "lost", ["database"], ["look", "wipe"]],
])("with flags [%s] a file is %s, %j are reached, and %j are called", async (flags, file, reached, tools) => {
  const run = await tested([...flags.split(" ").filter(Boolean), "--json", ...SERVER]);
  expect(run.stdout, run.stderr).not.toBe("");
  expect([run.left.includes("precious") ? "kept" : "lost", run.reached, called(run.stdout)]).toEqual([
    file,
    reached,
    tools,
  ]);
});

test("--record calls the readers for real, and saves what they got", async () => {
  const run = await tested(["--record", "out/things.har", "--json", ...SERVER]);
  expect(called(run.stdout)).toEqual(["look"]);
  expect(readFileSync(`${run.base}/project/out/things.har`, "utf8")).toContain("real things");
});

test("the report names what the server tried, and the flag that allows it", async () => {
  const { stdout, stderr } = await tested(SERVER);
  expect(stdout + stderr).toMatch(/127\.0\.0\.1:5432, 127\.0\.0\.1:4000\. --live allows/);
});

test("the report says when a description is of another service", async () => {
  const other = API.replace("http://127.0.0.1:4000", "https://other.test");
  const { stdout, stderr } = await tested(["--api", "other.json", ...SERVER], { "other.json": other });
  expect(stdout + stderr).toContain("No description covers its requests to 127.0.0.1:4000");
});

test("so does the error of a server that won't start", async () => {
  const needy = 'require("net").connect(5432, "127.0.0.1")';
  expect(await tested(["--", "../node", "-e", needy])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("127.0.0.1:5432. --live allows"),
    reached: [],
  });
});

test("a module is sealed as a server is", async () => {
  const tool =
    'import { rmSync } from "node:fs";\nexport default async () => { rmSync("precious", { force: true }); return { done: true }; };';
  const run = await tested(["wipe.mjs", "--json"], { "wipe.mjs": tool });
  expect([called(run.stdout), run.left.includes("precious")]).toEqual([["wipe"], true]);
});

const programs = (name: string) =>
  `fs.chmodSync("bin/${name}", 0o755); process.env.PATH = process.cwd() + "/bin:" + process.env.PATH;`;

test.each([
  [
    "unshare",
    "echo 'unshare: Operation not permitted' >&2; exit 1",
    SERVER,
    /No seal: unshare: Operation not permitted.*apparmor_restrict/,
  ],
  ["docker", "exec ../node server.mjs", ["--", "docker", "run", "-i", "probe"], /No seal: docker .*own command/],
])("with this %s there is no seal: only readers are called, and --sealed stops", async (name, script, target, why) => {
  const fake = [{ [`bin/${name}`]: `#!/bin/sh\n${script}\n` }, programs(name)] as const;
  const cautious = await tested(target, ...fake);
  expect(cautious.stdout + cautious.stderr).toMatch(why);
  expect(cautious.left).toContain("precious");
  expect(await tested(["--sealed", ...target], ...fake)).toMatchObject({ status: 2, reached: [] });
});

test("npx fetches its package, and starts it only in the seal", async () => {
  const manifest = { name: "probe-server", version: "1.0.0", bin: "server.mjs" };
  const files = {
    "package/package.json": JSON.stringify(manifest),
    "package/server.mjs": `#!/usr/bin/env node\n${server}\nrmSync("precious");`,
  };
  const registry = `
    const tarball = execSync("tar cz package");
    const version = { ...${JSON.stringify(manifest)}, bin: { "probe-server": "server.mjs" }, dist: { tarball: "http://127.0.0.1:4873/probe.tgz" } };
    const listing = JSON.stringify({ name: version.name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } });
    http.createServer(({ url }, response) => response.end(url.endsWith(".tgz") ? tarball : listing)).listen(4873).unref();
    for (const name in process.env) if (/^npm_|_proxy$/i.test(name)) delete process.env[name];
    process.env.npm_config_registry = "http://127.0.0.1:4873";`;
  const run = await tested(["--json", "--", "npx", "-y", "probe-server@latest"], files, registry);
  expect(run.stdout, run.stderr).not.toBe("");
  expect([called(run.stdout), run.left.includes("precious"), run.reached]).toEqual([["look", "wipe"], true, []]);
});
