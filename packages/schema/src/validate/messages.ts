import type { ErrorObject } from "ajv";

const MAX_LISTED = 30;

/** Ajv's own message, except where that leaves out what a caller needs to correct the value. */
export function messageFor(error: ErrorObject): string {
  const message = explain(error);
  return error.propertyName === undefined
    ? message
    : `has the property ${show(error.propertyName)}, whose name ${message}`;
}

function explain({ keyword, params, data, schema, parentSchema, message = "is not valid" }: ErrorObject): string {
  switch (keyword) {
    case "type":
      return `must be ${[params.type].flat().join(" or ")}, not ${typeName(data)}`;
    case "enum":
      return `must be one of ${listed(params.allowedValues)}`;
    case "const":
      return `must be ${show(params.allowedValue)}`;
    case "required":
      return `must have the property ${show(params.missingProperty)}`;
    case "additionalProperties": {
      const known = Object.keys(parentSchema?.properties ?? {});
      const hint = known.length > 0 ? ` (its properties are ${listed(known)})` : "";
      return `must not have the property ${show(params.additionalProperty)}${hint}`;
    }
    case "unevaluatedProperties":
      return `must not have the property ${show(params.unevaluatedProperty)}`;
    case "multipleOf":
      return `must be a multiple of ${schema}`;
    case "not":
      return `must not match ${show(schema, asWritten)}`;
    case "false schema":
      return "is not allowed";
    default:
      return message.replace("NOT", "not");
  }
}

/** Drops what `forAjv` added. */
function asWritten(key: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((branch) => !(branch?.opens >= 0));
  return key === "at" && typeof value === "string" ? undefined : value;
}

function typeName(value: unknown): string {
  if (value === null || (typeof value === "number" && !Number.isInteger(value))) return String(value);
  return Array.isArray(value) ? "array" : typeof value;
}

function show(value: unknown, replacer?: Parameters<typeof JSON.parse>[1]): string {
  const text = JSON.stringify(value, replacer);
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}

function listed(values: unknown[]): string {
  const more = values.length > MAX_LISTED ? ` and ${values.length - MAX_LISTED} more` : "";
  const shown = values.slice(0, MAX_LISTED).map((value) => show(value));
  return `${shown.join(", ")}${more}`;
}
