/**
 * @typedef {object} Bill
 * @property {number} cents The whole bill, in cents.
 * @property {string[]} people Who shares it. The first ones pay any odd cents.
 */

/**
 * Splits a bill evenly, to the cent. Use when several people share a cost.
 *
 * @readonly
 * @param {Bill} input
 * @error not_splittable Nobody shares the bill, or it is not a whole number of cents from zero up.
 * @example { "cents": 1000, "people": ["Ada", "Bo", "Cy"] }
 */
export default async function run({ cents, people }) {
  if (people.length === 0 || !Number.isSafeInteger(cents) || cents < 0) {
    throw Object.assign(new Error("Name at least one person, and a whole number of cents."), {
      code: "not_splittable",
    });
  }
  const each = Math.floor(cents / people.length);
  return { shares: people.map((name, index) => ({ name, cents: each + (index < cents % people.length ? 1 : 0) })) };
}
