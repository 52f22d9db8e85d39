interface Input {
  /**
   * The account number, with or without spaces.
   * @maxLength 64
   */
  iban: string;
}

interface Verdict {
  /** Whether the form and the check digits are right. It doesn't prove that the account exists. */
  valid: boolean;
  /** The number in capitals, in groups of four. */
  formatted: string;
}

/**
 * Checks an IBAN for typing mistakes. Use before saving a bank account for a refund.
 *
 * @readonly
 * @example { "iban": "gb82 west 1234 5698 7654 32" }
 */
export default async function run({ iban }: Input): Promise<Verdict> {
  const compact = iban.replace(/\s/g, "").toUpperCase();
  const digits = [...compact.slice(4), ...compact.slice(0, 4)].map((character) => Number.parseInt(character, 36));
  const valid = /^[A-Z]{2}\d{2}[A-Z\d]{11,30}$/.test(compact) && BigInt(digits.join("")) % 97n === 1n;
  return { valid, formatted: compact.replace(/(.{4})(?=.)/gu, "$1 ") };
}
