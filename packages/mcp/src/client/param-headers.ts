import { isRecord } from "@toolpact/core";

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const SAFE_AS_IT_IS = /^(?!=\?base64\?)[!-~]([ -~]*[!-~])?$/;

/** From revision 2026-07-28, an argument marked `x-mcp-header` must also travel as an HTTP header. */
export function paramHeaders(schema: unknown, value: unknown): [string, string][] {
  if (!isRecord(schema) || value == null) return [];
  if (isRecord(value)) {
    const fields = Object.entries(isRecord(schema.properties) ? schema.properties : {});
    return fields.flatMap(([name, field]) => (Object.hasOwn(value, name) ? paramHeaders(field, value[name]) : []));
  }
  const name = schema["x-mcp-header"];
  if (typeof name !== "string" || !HEADER_NAME.test(name) || Array.isArray(value)) return [];
  const text = String(value);
  return [
    [`Mcp-Param-${name}`, SAFE_AS_IT_IS.test(text) ? text : `=?base64?${Buffer.from(text).toString("base64")}?=`],
  ];
}
