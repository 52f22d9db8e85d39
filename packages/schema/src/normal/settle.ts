import { isMultiple } from "../scalars.js";
import { accepts } from "./accepts.js";
import { isPlainlyEmpty } from "./lazy-shape.js";
import type { ArrayBranch, Branch, Conflict, NumberBranch, ObjectBranch } from "./types.js";
import { conflict } from "./unconstrained.js";

/** Tightens a branch's bounds to what its other fields imply, or says how they contradict each other. */
export function settle(branch: Branch): Branch | Conflict {
  switch (branch.kind) {
    case "number":
      return settleNumber(branch);
    case "string":
      return crossed(branch, branch.minLength, branch.maxLength, "characters") ?? branch;
    case "array":
      return settleArray(branch);
    case "object":
      return settleObject(branch);
    default:
      return branch;
  }
}

function crossed({ path }: Branch, min: number, max: number, unit: string): Conflict | undefined {
  return min > max ? conflict(path, `it needs at least ${min} ${unit}, and allows at most ${max}`) : undefined;
}

function settleNumber(written: NumberBranch): Branch | Conflict {
  const branch = written.integer || written.multipleOf.some(Number.isInteger) ? withWholeBounds(written) : written;
  const { min, max, minExclusive, maxExclusive } = branch;
  const between = `between its minimum, ${written.min}, and its maximum, ${written.max}`;
  if (min > max || (min === max && (minExclusive || maxExclusive))) {
    return conflict(branch.path, `no ${branch.integer ? "integer" : "number"} lies ${between}`);
  }
  const missed = branch.multipleOf.find((step) => !holdsMultiple(branch, step));
  return missed ? conflict(branch.path, `no multiple of ${missed} lies ${between}`) : branch;
}

function withWholeBounds(branch: NumberBranch): NumberBranch {
  const min = branch.minExclusive ? Math.floor(branch.min) + 1 : Math.ceil(branch.min);
  const max = branch.maxExclusive ? Math.ceil(branch.max) - 1 : Math.floor(branch.max);
  // Past 2^53 adding one changes nothing, so there a bound stays exclusive. Adding zero clears a negative zero.
  const minExclusive = branch.minExclusive && min === branch.min;
  const maxExclusive = branch.maxExclusive && max === branch.max;
  return { ...branch, integer: true, min: min + 0, max: max + 0, minExclusive, maxExclusive };
}

function holdsMultiple({ min, max, minExclusive, maxExclusive }: NumberBranch, step: number): boolean {
  if (max - min > step * 1.001) return true;
  if ((!minExclusive && isMultiple(min, step)) || (!maxExclusive && isMultiple(max, step))) return true;
  const steps = (bound: number): number => (isMultiple(bound, step) ? Math.round(bound / step) : bound / step);
  return Math.floor(steps(min)) + 1 < steps(max);
}

function settleArray(branch: ArrayBranch): Branch | Conflict {
  const impossible = branch.contains.find(({ min, max }) => min > max);
  if (impossible) return conflict(branch.path, "its minContains is above its maxContains");
  const end = [...branch.prefix, branch.items].findIndex(isPlainlyEmpty);
  const minItems = Math.max(branch.minItems, ...branch.contains.map(({ min }) => min));
  const maxItems = Math.min(branch.maxItems, end < 0 ? Infinity : end);
  return crossed(branch, minItems, maxItems, "items") ?? { ...branch, minItems, maxItems };
}

function settleObject(branch: ObjectBranch): Branch | Conflict {
  const { required, minProperties, maxProperties } = branch;
  const refused = [...required].find((name) => !accepts(branch.names, name));
  if (refused !== undefined)
    return conflict(branch.path, `propertyNames refuses the required ${JSON.stringify(refused)}`);
  return crossed(branch, Math.max(minProperties, required.size), maxProperties, "properties") ?? branch;
}
