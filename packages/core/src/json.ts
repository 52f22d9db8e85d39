export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}
export type JsonSchema = Record<string, unknown>;

const MAX_DEPTH = 512;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Writes a path as code would: `output.items[0].price`. */
export function formatPath(root: string, keys: readonly PropertyKey[]): string {
  return keys.reduce<string>((path, key) => {
    if (typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key)) return path ? `${path}.${key}` : key;
    return `${path}[${typeof key === "string" ? JSON.stringify(key) : String(key)}]`;
  }, root);
}

/**
 * Says where a value stops being JSON, and the cure; `undefined` when all of it is JSON.
 * A property set to `undefined` counts as absent, as it does for `JSON.stringify`.
 */
export function findNonJson(value: unknown, root = "output"): string | undefined {
  const flaw = inspect(value, []);
  return flaw && `${formatPath(root, flaw.keys.reverse().slice(0, 32))} is ${flaw.what}`;
}

interface Flaw {
  what: string;
  /** Innermost first: the path is only built on the way out of a failure. */
  keys: PropertyKey[];
}

const flawed = (what: string): Flaw => ({ what, keys: [] });

function inspect(value: unknown, ancestors: object[]): Flaw | undefined {
  switch (typeof value) {
    case "string":
    case "boolean":
      return undefined;
    case "number":
      return Number.isFinite(value) ? undefined : flawed(`${value}. Return a finite number, or null.`);
    case "bigint":
      return flawed("a BigInt. Convert it with String(), or Number() if it is small.");
    case "undefined":
      return flawed("undefined. Return null instead.");
    case "object":
      return value === null ? undefined : inspectObject(value, ancestors);
    default:
      return flawed(`a ${typeof value}. Return data only.`);
  }
}

function inspectObject(value: object, ancestors: object[]): Flaw | undefined {
  if (ancestors.includes(value)) return flawed("a cycle back to an object that holds it. Refer to that by an id.");
  if (ancestors.length >= MAX_DEPTH) return flawed(`nested more than ${MAX_DEPTH} levels deep. Flatten it.`);
  ancestors.push(value);
  const flaw = Array.isArray(value) ? inspectItems(value, ancestors) : inspectProperties(value, ancestors);
  ancestors.pop();
  return flaw;
}

function inspectItems(items: unknown[], ancestors: object[]): Flaw | undefined {
  for (let index = 0; index < items.length; index++) {
    const flaw = inspect(items[index], ancestors);
    flaw?.keys.push(index);
    if (flaw) return flaw;
  }
  return undefined;
}

function inspectProperties(value: object, ancestors: object[]): Flaw | undefined {
  if (!isPlain(value)) return flawed(describeInstance(value));
  for (const key in value) {
    const property = (value as Record<string, unknown>)[key];
    const flaw = property === undefined ? undefined : inspect(property, ancestors);
    flaw?.keys.push(key);
    if (flaw) return flaw;
  }
  return undefined;
}

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  // The last test admits a plain object from another realm.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function describeInstance(value: object): string {
  if (value instanceof Date) return "a Date. Convert it with toISOString().";
  if (value instanceof Map) return "a Map. Convert it with Object.fromEntries().";
  if (value instanceof Set) return "a Set. Convert it with Array.from().";
  if (value instanceof Promise) return "a Promise. Await it.";
  if (ArrayBuffer.isView(value)) return "binary data. Convert it to base64 text.";
  return `an instance of the class ${value.constructor?.name || "(anonymous)"}. Copy its fields into a plain object.`;
}
