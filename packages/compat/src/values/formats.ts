import { fullFormats } from "ajv-formats/dist/formats.js";

const DATE = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const CLOCK = String.raw`\d\d:\d\d:[0-6]\d(?:\.\d+)?`;
const ZONE = String.raw`(?:z|[+-][0-2]\d(?::?[0-5]\d)?)`;

/** Ajv checks these formats with code. Each outline matches all that the code accepts, and a little more. */
const OUTLINES: Record<string, string> = {
  date: DATE,
  time: CLOCK + ZONE,
  "iso-time": `${CLOCK}${ZONE}?`,
  "date-time": String.raw`${DATE}[t\s]${CLOCK}${ZONE}`,
  "iso-date-time": String.raw`${DATE}[t\s]${CLOCK}${ZONE}?`,
  uri: String.raw`[a-z][a-z\d+.-]*:[\w\-.~!$&'()*+,;=:@/?#%[\]]*`,
};

const WIDER: Record<string, string> = { uri: "uri-reference", time: "iso-time", "date-time": "iso-date-time" };

export const isChecked = (format: string): boolean => Object.hasOwn(fullFormats, format);

export const implies = (format: string, other: string): boolean => WIDER[format] === other;

/** The pattern that is this format, if there is one. */
export function exactPattern(format: string): RegExp[] {
  const check: unknown = Reflect.get(fullFormats, format);
  return check instanceof RegExp ? [check] : [];
}

/** A pattern that each text of this format matches, if one is known. */
export function outline(format: string): RegExp[] {
  return OUTLINES[format] ? [new RegExp(`^${OUTLINES[format]}$`, "i")] : exactPattern(format);
}
