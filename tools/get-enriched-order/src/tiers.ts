import { type OrderHistory, ShopUnavailableError, toMajorUnits } from "@toolpact/shop";
import type { z } from "zod";
import { Tier } from "./schemas.js";

/** The spending, in major units, at which silver, gold and platinum begin. */
export type Thresholds = readonly number[];

/** In minor units, so that they are 250 dollars but 25,000 yen. */
const DEFAULT_THRESHOLDS = [25_000, 100_000, 250_000];

export function thresholdsFromEnvironment(): Thresholds | undefined {
  const setting = process.env.SHOP_TIERS?.trim();
  if (!setting) return undefined;
  const thresholds = setting.split(",").map(Number);
  if (thresholds.length === 3 && thresholds.every((amount, index) => amount > (thresholds[index - 1] ?? 0)))
    return thresholds;
  throw new ShopUnavailableError("SHOP_TIERS must be three rising amounts, such as 250,1000,2500.");
}

export function tierOf({ customer_id, spent, currency }: OrderHistory, thresholds?: Thresholds): z.output<typeof Tier> {
  if (customer_id === null) return "standard";
  const steps = thresholds ?? DEFAULT_THRESHOLDS.map((minor) => toMajorUnits(minor, currency));
  return Tier.options[steps.filter((step) => spent >= step).length] ?? "platinum";
}
