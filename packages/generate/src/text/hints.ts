import { accepts, type StringBranch } from "@toolpact/schema/internal";
import * as addresses from "./addresses.js";
import * as calendar from "./calendar.js";
import { type Flavour, identifier, prose } from "./flavour.js";
import * as notations from "./notations.js";

const FORMATS: [RegExp, Flavour][] = [
  [/^(uri|url|iri|https?-?url)$/, addresses.url],
  [/^[ui]ri-reference$/, addresses.urlReference],
  [/^uri-template$/, addresses.urlTemplate],
  [/^(idn-|name-)?email$/, addresses.email],
  [/^(idn-)?hostname$/, addresses.hostname],
  [/^(ip|ipv4|ipvanyaddress)$/, addresses.ipv4],
  [/^ipv6$/, addresses.ipv6],
  [/^(e164|phone)$/, addresses.phone],
  [/^date$/, calendar.date],
  [/^(iso-)?date-?time$/, calendar.dateTime],
  [/^(iso-)?time$/, calendar.time],
  [/^duration$/, calendar.duration],
  [/^(uuid\d?|guid)$/, notations.uuid],
  [/^(byte|base64)$/, notations.base64],
  [/^regex$/, notations.regex],
  [/^json-pointer$/, notations.jsonPointer],
  [/^json-pointer-uri-fragment$/, notations.pointerFragment],
  [/^relative-json-pointer$/, notations.relativePointer],
  [/^(file-|directory-)?path$/, notations.filePath],
];

/** By the words of a property's name. The first that matches wins, so `email_body` is not an address. */
const NAMES: [RegExp, Flavour][] = [
  [/\buuids?$/, notations.uuid],
  [/\b(id|key|slug|ref|code)s?$/, identifier],
  [/\b(body|subject|text|title|content|description|message|query|type|format|label)s?$/, prose],
  [/\b(ur[li]|href|link|endpoint|webhook|website|homepage|callback|proxy|origin)s?\b/, addresses.url],
  [/\b(e ?mail|mail|recipient|b?cc|sender|reply to)s?\b/, addresses.email],
  [/\b(host|hostname|domain|fqdn|server)s?\b/, addresses.hostname],
  [/\b(cidr|subnet)s?\b/, addresses.ipv4Range],
  [/\b(ip|ipv4|addr)s?\b/, addresses.ipv4],
  [/\b(phone|mobile|fax)s?\b/, addresses.phone],
  [/\b(path|file|filename|filepath|dir|directory|folder)s?\b/, notations.filePath],
  [/\b(time ?zone|tz)$/, calendar.timeZone],
  [/\b(at|timestamp|date ?time|since|until)$/, calendar.dateTime],
  [/\b(date|day|birthday)s?\b/, calendar.date],
];

const DESCRIPTIONS: [RegExp, Flavour][] = [
  [/^(the |an? )?(\w+ ){0,2}UR[LI](?![-\w])/i, addresses.url],
  [/^(the |an? )?([\w']+ ){0,2}e-?mail address/i, addresses.email],
  [/^(the |an? )?(\w+ ){0,2}(host ?name|domain name|IP address)/i, addresses.hostname],
  [/YYYY-MM-DD(?![T ]HH)/i, calendar.date],
  [/ISO.?8601|RFC.?3339/i, calendar.dateTime],
];

/** What a pattern that refuses ordinary words may be spelling out. */
const SPELLED = [
  ...[calendar.date, calendar.dateTime, calendar.localDateTime, calendar.time, calendar.localTime, notations.uuid],
  ...[addresses.url, addresses.email, addresses.ipv4, addresses.ipv6, addresses.ipv4Range, addresses.ipv6Range],
  ...[addresses.hostname, addresses.phone],
];

/** `replyToURL` and `reply_to_url` are both `reply to url`. */
export function wordsIn(name: string): string {
  return name
    .replace(/([a-z\d])(?=[A-Z])/g, "$1 ")
    .replace(/[\W_]+/g, " ")
    .toLowerCase();
}

const lookUp = (table: [RegExp, Flavour][], text = ""): Flavour | undefined =>
  table.find(([test]) => test.test(text))?.[1];

/** The kind of text that a field is meant to hold; `undefined` when only its pattern can tell. */
export function flavourOf(branch: StringBranch, name: string): Flavour | undefined {
  const { formats, patterns, notes } = branch;
  const stated = lookUp(FORMATS, formats[0] ?? notes.format);
  const hinted = stated ?? lookUp(NAMES, wordsIn(name)) ?? lookUp(DESCRIPTIONS, notes.description);
  if (patterns.length === 0) return hinted ?? prose;
  const anyLength = { ...branch, minLength: 0, maxLength: Infinity };
  const fits = (flavour?: Flavour): boolean =>
    flavour !== undefined && accepts(anyLength, flavour.simplest || "amber-1");
  const spelled = patterns.every((pattern) => pattern.test("amber")) ? [] : SPELLED;
  return [hinted, prose, ...spelled].find(fits) ?? (formats.length > 0 ? stated : undefined);
}
