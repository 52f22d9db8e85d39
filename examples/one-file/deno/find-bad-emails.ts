// The npm: import makes this run on Deno, where it needs no permission.
import { z } from "npm:zod@3.24.1";

/**
 * Finds the malformed addresses in a list. Use before sending mail to addresses that a person typed.
 *
 * @readonly
 * @example { "addresses": ["ada@example.com", "bo@example"] }
 */
export default async function run(input: {
  /** The addresses to check. @maxItems 100 @maxLength 254 */
  addresses: string[];
}): Promise<{ malformed: string[] }> {
  const email = z.string().email();
  return { malformed: input.addresses.filter((address) => !email.safeParse(address).success) };
}
