import { digits, type Flavour, lowerWord, padded, slug } from "./flavour.js";

// Every name here is under .test, and every number is in a range set aside for documentation or fiction.

const SITE = "https://example.test";
const nothing = (): undefined => undefined;

export const url: Flavour = {
  simplest: SITE,
  ordinary: (random) => `https://${lowerWord(random)}.example.test/${slug(random)}`,
  edges: [
    SITE,
    "http://example.test:8080/a/b/?q=1&q=2&r=#part",
    `${SITE}/caf%C3%A9%20%25`,
    `${SITE}/%E0%A4`,
    "HTTPS://EXAMPLE.TEST/A.B",
    "https://user@example.test/",
    "http://192.0.2.1/",
    "http://[2001:db8::1]:8080/",
    "mailto:a@example.test",
    "urn:example:a",
    "ftp://example.test/a",
    "not a url",
  ],
  sized: (length) =>
    padded(length > SITE.length ? `${SITE}/` : "https://", length > SITE.length ? "" : ".test", length),
  around: (awkward) => `${SITE}/${awkward}`,
};

export const urlReference: Flavour = { ...url, edges: ["a/b", "#part", "?q=1", ...url.edges] };
export const urlTemplate: Flavour = { ...url, edges: [`${SITE}/{id}{?q,page}`, `${SITE}/{+rest}`, SITE] };

export const email: Flavour = {
  simplest: "a@example.test",
  ordinary: (random) => `${lowerWord(random)}${random.between(1, 999)}@example.test`,
  edges: [
    "first.last+tag@mail.example.test",
    "O'Neil@EXAMPLE.TEST",
    "a@a.test",
    "100%_a@example.test",
    "constructor@example.test",
    `${"a".repeat(64)}@example.test`,
    "not an address",
  ],
  sized: (length) => padded("", length > 13 ? "@example.test" : "@a.test", length),
  around: (awkward) => `${awkward}@example.test`,
};

export const hostname: Flavour = {
  simplest: "example.test",
  ordinary: (random) => `${slug(random)}.example.test`,
  edges: [
    "EXAMPLE.TEST",
    "xn--caf-dma.example.test",
    "1.a-b.c.example.test",
    "example.test.",
    `${"a".repeat(63)}.test`,
    "192.0.2.1",
    "example.test:8080",
    "not a host",
  ],
  sized: (length) => padded("", ".test", length).replace(/(a{60})a(?=a)/g, "$1."),
  around: (awkward) => (/^[\p{L} ]+$/u.test(awkward) ? `${awkward}.example.test` : undefined),
};

export const ipv4: Flavour = {
  simplest: "192.0.2.1",
  ordinary: (random) => `${random.pick(["192.0.2", "198.51.100", "203.0.113"])}.${random.between(1, 254)}`,
  edges: ["192.0.2.0", "198.51.100.255", "2001:db8::1", "not an address"],
  around: nothing,
};

export const ipv6: Flavour = {
  simplest: "2001:db8::1",
  ordinary: (random) => `2001:db8:${digits(random.between(1, 0xffff), 1, 16)}::${random.between(1, 999)}`,
  edges: ["2001:db8::", "2001:0DB8:0000:0000:0000:0000:0000:00FF", "2001:db8::192.0.2.1"],
  around: nothing,
};

export const ipv4Range: Flavour = {
  simplest: "192.0.2.0/24",
  ordinary: (random) => `${ipv4.ordinary(random)}/${random.between(24, 32)}`,
  edges: ["192.0.2.1/32"],
  around: nothing,
};

export const ipv6Range: Flavour = {
  simplest: "2001:db8::/32",
  ordinary: (random) => `${ipv6.ordinary(random)}/${random.between(48, 128)}`,
  edges: ["2001:db8::1/128"],
  around: nothing,
};

export const phone: Flavour = {
  simplest: "+12025550100",
  ordinary: (random) => `+1${random.pick([202, 212, 312, 415])}55501${digits(random.between(0, 99), 2)}`,
  edges: ["+1 (202) 555-0100", "202.555.0199", "+447700900123", "not a number"],
  around: (awkward) => (/\d/.test(awkward) ? undefined : awkward),
};
