/** Marks the amounts of an order that isn't imported yet. They are kept in millionths until it gives the currency. */
export const AWAITED_CURRENCY = "XXX";

const withDigits = (digits: number, codes: string): [string, number][] =>
  codes.split(" ").map((code) => [code, digits]);

// From ISO 4217. Intl's digits change between Node releases, which would change what stored amounts mean.
const DIGITS = new Map([
  ...withDigits(0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF"),
  ...withDigits(3, "BHD IQD JOD KWD LYD OMR TND"),
  [AWAITED_CURRENCY, 6],
]);

export const digitsOf = (currency: string): number => DIGITS.get(currency) ?? 2;

/** 10593 is 105.93 in USD, 10593 in JPY and 10.593 in KWD. */
export const toMajorUnits = (minor: number, currency: string): number => minor / 10 ** digitsOf(currency);

export const formatMoney = (major: number, currency: string): string =>
  `${major.toFixed(digitsOf(currency))} ${currency}`;
