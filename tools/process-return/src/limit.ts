import { ShopUnavailableError } from "@toolpact/shop";

/** Reads `SHOP_AUTO_RETURN_LIMIT`: `50`, or `50 USD, 7000 JPY` for a shop that sells in several currencies. */
export function limitFromEnvironment(currency: string): number | undefined {
  const setting = process.env.SHOP_AUTO_RETURN_LIMIT?.trim().toUpperCase();
  if (!setting) return undefined;
  if (/^\d+(\.\d+)?$/.test(setting)) return Number(setting);
  const limits = setting.split(",").map((entry) => /^(\d+(?:\.\d+)?) *([A-Z]{3})$/.exec(entry.trim()));
  if (limits.includes(null)) {
    throw new ShopUnavailableError('SHOP_AUTO_RETURN_LIMIT must be an amount such as "50", or "50 USD, 7000 JPY".');
  }
  const limit = limits.find((match) => match?.[2] === currency);
  return limit ? Number(limit[1]) : undefined;
}
