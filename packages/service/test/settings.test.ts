import { afterEach, expect, test, vi } from "vitest";
import { defineSettings, serviceUrl } from "../src/index.js";

const settings = defineSettings({ url: serviceUrl }, { url: ["ACME_URL", "Acme's address"] });
const fail = (code: string, message?: string): never => {
  throw new Error(`${code}: ${message}`);
};
afterEach(vi.unstubAllEnvs);

test("an option outranks the environment, even when it is undefined", () => {
  vi.stubEnv("ACME_URL", " https://env.example/\r\n");
  expect(settings.read({}, fail)).toEqual({ url: "https://env.example" });
  expect(settings.read({ url: "https://option.example" }, fail)).toEqual({ url: "https://option.example" });
  expect(() => settings.read({ url: undefined }, fail)).toThrow("not_configured: The url option is not set");
});

test("an empty variable is not set, and a wrong one is not shown", () => {
  vi.stubEnv("ACME_URL", "");
  expect(() => settings.read({}, fail)).toThrow("ACME_URL is not set: it must hold Acme's address.");
  vi.stubEnv("ACME_URL", "hunter2");
  expect(() => settings.read({}, fail)).toThrow(/^(?!.*hunter2).*ACME_URL is not valid/);
});

test.each([
  ["https://acme.example/a", true],
  ["http://127.0.0.1:8080", true],
  ["http://localhost:8080", true],
  ["http://[::1]:8080", true],
  ["http://acme.example", false],
  ["http://127.0.0.1.acme.example", false],
  ["https://user:pass@acme.example", false],
  ["file:///etc", false],
])("a secret may travel to %s: %s", (url, allowed) => {
  expect(serviceUrl.safeParse(url).success).toBe(allowed);
});
