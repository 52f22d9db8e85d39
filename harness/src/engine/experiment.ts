import type { Json } from "@toolpact/core";
import type { Check } from "../checks/check.js";
import { isOn, record } from "./findings.js";
import type { Target } from "./target.js";

/** Runs a check that makes calls of its own, on the inputs that it chooses or on one that was saved. */
export async function experiment(check: Check, target: Target, saved?: Json): Promise<void> {
  if (!check.experiment || !target.reported || !isOn(target.run, check)) return;
  for await (const violation of check.experiment(target, saved)) record(target, check, violation, violation.input);
}
