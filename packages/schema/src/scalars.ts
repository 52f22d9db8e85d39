/** JSON Schema asks for Unicode mode, but patterns in the wild hold escapes such as `\-` that only the old mode takes. */
export function toRegExp(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
  }
}

/** Judges as decimals do: 19.99 is a multiple of 0.01, though binary division leaves a remainder. */
export function isMultiple(value: number, step: number): boolean {
  if (Number.isInteger(step)) return value % step === 0;
  const quotient = value / step;
  return Math.abs(quotient - Math.round(quotient)) <= 2 * Number.EPSILON * Math.abs(quotient);
}
