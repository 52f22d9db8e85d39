/** `getHTTPStatus`, `Get HTTP status` and `get-http-status` are all `get_http_status`. */
export function toolName(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  return (plain.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+/g) ?? []).join("_").toLowerCase();
}
