import { type Branch, meet, type Shape, shapeWith, subtract } from "@toolpact/schema/internal";
import { isEmpty } from "../values/emptiness.js";
import { arrayGaps } from "./arrays.js";
import { describe } from "./describe.js";
import type { Gap, Habits, Judge } from "./gap.js";
import { objectGaps } from "./objects.js";
import { asRead, asSent, clash } from "./unions.js";

const MAX_STEPS = 200_000;
const MAX_DEPTH = 300;
const MAX_GAPS = 100;
const MAX_SPLITS = 2_000;

interface Pair {
  /** `undefined` while it is being worked out. */
  gaps?: Gap[];
  assumed?: boolean;
  forget(): void;
}

/** Whether each value of one shape is a value of another. Throws when that is too much work. */
export class Containment implements Judge {
  readonly #pairs = new Map<Shape, Map<Shape, Pair>>();
  readonly #finished: Pair[] = [];
  #exact: Judge | undefined;
  #steps = 0;
  #splits = 0;
  #depth = 0;

  constructor(readonly habits: Habits) {}

  get exact(): Judge {
    this.#exact ??= this.habits === "exact" ? this : new Containment("exact");
    return this.#exact;
  }

  gaps(left: Shape, right: Shape): Gap[] {
    if (left === right) return [];
    const row = this.#pairs.get(left) ?? new Map<Shape, Pair>();
    const known = row.get(right);
    // Values are finite, so a pair that comes up inside itself may be assumed to hold.
    if (known && !known.gaps) known.assumed = true;
    // Each gap is carried up through every level above it, which is most of the work where there are many.
    this.#steps += known?.gaps?.length ?? 0;
    if (known) return known.gaps ?? [];

    const pair: Pair = { forget: () => row.delete(right) };
    this.#pairs.set(left, row.set(right, pair));
    const first = this.#finished.length;
    if (this.#depth++ > MAX_DEPTH) throw new Error(`it unfolds more than ${MAX_DEPTH} levels deep`);
    const gaps = this.#compare(left, right);
    this.#depth--;
    pair.gaps = gaps.length > MAX_GAPS ? partial(gaps.slice(0, MAX_GAPS)) : gaps;
    this.#finished.push(pair);
    if (pair.assumed && gaps.length > 0) this.#finished.slice(first).forEach(retract);
    return pair.gaps;
  }

  #compare(left: Shape, right: Shape): Gap[] {
    const rights = this.habits === "reader" ? asRead(right) : right.branches;
    return (this.habits === "exact" ? left.branches : asSent(left)).flatMap((branch) => {
      const alone = [left, right].every(
        (shape) => shape.branches.filter(({ kind }) => kind === branch.kind).length === 1,
      );
      return this.#cover(branch, rights, alone);
    });
  }

  /** What of a branch lies in none of `rights`. When it and its counterpart are `alone`, they are compared whatever their tags. */
  #cover(left: Branch, rights: readonly Branch[], alone = false): Gap[] {
    if (this.#steps++ > MAX_STEPS) throw new Error("it has too many alternatives to compare");
    if (left.kind !== "array" && left.kind !== "object") return this.#coverScalars(left, rights);
    const candidates = rights.filter((right) => right.kind === left.kind && (alone || !clash(left, right)));
    let closest: { right: Branch; gaps: Gap[] } | undefined;
    for (const right of candidates) {
      const gaps = this.#within(left, right);
      if (gaps.length === 0) return [];
      if (!closest || gaps.length < closest.gaps.length) closest = { right, gaps };
    }
    if (isEmpty(left)) return [];
    if (!closest) return [{ path: "", what: describe(left), values: left }];

    // What the closest alternative leaves over may still be shared out among the others.
    const others = candidates.filter((right) => right !== closest.right);
    if (others.length === 0) return closest.gaps;
    return closest.gaps.flatMap((gap) => {
      if (this.#splits++ > MAX_SPLITS) return [gap];
      const [rest, ...more] = this.#cover(gap.values, others);
      if (!rest) return gap.partial ? [gap] : [];
      return [rest, ...more].map(({ values, partial }) => ({ ...gap, values, partial: gap.partial || partial }));
    });
  }

  #coverScalars(left: Branch, rights: readonly Branch[]): Gap[] {
    let pieces = [left];
    for (const right of rights) {
      if (right.also.length > 0 && this.#within(left, right).length === 0) return [];
      pieces = pieces.flatMap((piece) => subtract(piece, right));
      this.#steps += pieces.length;
      if (pieces.length > MAX_GAPS) return [{ path: "", what: describe(left), values: outside(left, ...rights) }];
    }
    return pieces.filter((piece) => !isEmpty(piece)).map((values) => ({ path: "", what: describe(values), values }));
  }

  #within(left: Branch, right: Branch): Gap[] {
    const gaps = [...this.#fieldGaps(left, right)];
    const whole = shapeWith([right]);
    if (gaps.length > 0 && left.also.some((shape) => this.exact.gaps(shape, whole).length === 0)) return [];
    for (const shape of right.also) {
      if (!left.also.some((own) => this.exact.gaps(own, shape).length === 0))
        gaps.push(...this.#cover(left, shape.branches));
    }
    for (const excluded of right.excluded) {
      const both = meet(left, excluded);
      if (!both || both.kind === "conflict" || isEmpty(both)) continue;
      if (
        left.excluded.length > 0 &&
        this.exact.gaps(shapeWith([{ ...both, excluded: excluded.excluded }]), shapeWith(left.excluded)).length === 0
      )
        continue;
      gaps.push({ path: "", what: `${describe(left)} that the schema rules out`, values: both });
    }
    return gaps;
  }

  #fieldGaps(left: Branch, right: Branch): Iterable<Gap> {
    if (left.kind === "object" && right.kind === "object") return objectGaps(this, left, right);
    if (left.kind === "array" && right.kind === "array") return arrayGaps(this, left, right);
    return this.#coverScalars(left, [{ ...right, also: [], excluded: [] }]);
  }
}

const outside = (branch: Branch, ...others: Branch[]): Branch => ({
  ...branch,
  excluded: [...branch.excluded, ...others],
});

const partial = (gaps: Gap[]): Gap[] => gaps.map((gap) => ({ ...gap, partial: true }));

/** After an assumption has failed, a proof that may rest on it is void, and a list of gaps may be short. */
function retract(pair: Pair): void {
  if (pair.gaps?.length) pair.gaps = partial(pair.gaps);
  else if (pair.gaps) {
    pair.forget();
    pair.gaps = undefined;
  }
}
