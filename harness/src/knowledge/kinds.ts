export interface Kind {
  name: string;
  /** How a field's format or name says that it takes this kind. */
  named: RegExp;
  /** How its description does. */
  described?: RegExp;
  looks?: RegExp;
  /** What such a field most likely accepts: an ordinary value, then edges. */
  usual: string[];
}

/** Kinds of text that a schema often leaves as a plain string. The first that matches counts. */
const KINDS: Kind[] = [
  {
    name: "timestamp",
    named: /\b(date time|datetime|timestamp)$| at$/,
    described: /rfc ?3339|iso[ -]?8601(?! (date\b(?![ -](and )?time)|duration))|date[ -]?time/i,
    looks: /^\d{4}-\d\d-\d\dT/,
    usual: ["2025-03-14T09:30:00Z", "2024-02-29T23:59:59+05:30", "2023-12-31T23:30:00-08:00"],
  },
  {
    name: "date",
    named: /\b(date|day|since|until)$/,
    described: /yyyy-mm-dd|iso( 8601)? date/i,
    looks: /^\d{4}-\d\d-\d\d$/,
    usual: ["2025-03-14", "2024-02-29", "2023-12-31", "2025-01-31", "2025-01-01"],
  },
  { name: "month", named: /\bmonth$/, described: /yyyy-mm\b/i, usual: ["2025-03", "2024-02", "2023-12"] },
  { name: "time", named: /\btime$/, described: /hh:mm/i, usual: ["09:30", "23:59", "00:00"] },
  { name: "timezone", named: /\b(time ?zone|tz)$/, usual: ["UTC", "Asia/Kolkata", "America/St_Johns"] },
  { name: "email", named: /\bemail( address)?$/, looks: /^[^\s@]+@[^\s@]+\.\w+$/, usual: ["ada@example.test"] },
  { name: "url", named: /\b(url|uri|link)$/, looks: /^[a-z][a-z\d+.-]*:\/\//i, usual: ["https://example.test/page"] },
  { name: "uuid", named: /\b(uuid|guid)$/, looks: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i, usual: [] },
  {
    name: "file",
    named: /\b(path|file|file ?name|folder|dir|directory|root|cwd|source|destination)$/,
    looks: /^(\/|[A-Z]:\\)|^[^\s@:]+\.[a-z][a-z\d]{0,4}$/,
    usual: ["."],
  },
  { name: "currency", named: /\bcurrency( code)?$/, described: /iso 4217/i, usual: ["USD", "EUR", "JPY"] },
  { name: "country", named: /\bcountry( code)?$/, usual: ["US", "DE"] },
  { name: "locale", named: /\b(locale|language|lang)$/, usual: ["en", "de-DE"] },
  { name: "city", named: /\b(city|location)$/, usual: ["London", "São Paulo"] },
  { name: "colour", named: /\bcolou?r$/, usual: ["#336699", "#fff", "red"] },
  { name: "version", named: /\bversion$/, usual: ["1.2.3", "1.0.0-beta.1"] },
  { name: "expression", named: /\bexpression$/, usual: ["1 + 2"] },
  { name: "json", named: /\bjson$/, described: /\bjson\b/i, usual: ['{"a":1}', "[]", "null"] },
  { name: "base64", named: /\bbase$/, described: /base64/i, usual: ["aGVsbG8="] },
];

export function kindNamed(names: string[], description: string): Kind | undefined {
  const isNamed = (kind: Kind): boolean => names.some((name) => kind.named.test(name));
  return KINDS.find((kind) => kind.described?.test(description)) ?? KINDS.find(isNamed);
}

export const kindOf = (value: string): Kind | undefined => KINDS.find((kind) => kind.looks?.test(value));

export const isAbsolutePath = (value: unknown): boolean => typeof value === "string" && /^(\/|[A-Z]:\\)/.test(value);
