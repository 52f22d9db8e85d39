import { type ArrayBranch, intersect, itemShape, type Shape, shapeWith } from "@toolpact/schema/internal";
import { isEmpty } from "../values/emptiness.js";
import { counted } from "./describe.js";
import type { Gap, Judge } from "./gap.js";

type Contains = ArrayBranch["contains"][number];

export function* arrayGaps(judge: Judge, written: ArrayBranch, right: ArrayBranch): Generator<Gap> {
  const left = { ...written, maxItems: mostItems(written) };
  const where = (what: string, fields: Partial<ArrayBranch>): Gap => ({
    path: "",
    what,
    values: { ...left, ...fields },
  });
  if (left.minItems < right.minItems) {
    const maxItems = Math.min(left.maxItems, right.minItems - 1);
    yield where(maxItems === 0 ? "an empty array" : `an array of fewer than ${right.minItems} items`, { maxItems });
  }
  if (left.maxItems > right.maxItems) {
    const minItems = Math.max(left.minItems, right.maxItems + 1);
    yield where(`an array of more than ${counted(right.maxItems, "item")}`, { minItems });
  }
  yield* itemGaps(judge, left, right);
  if (right.unique && !left.unique && mayRepeat(left)) {
    const excluded = [...left.excluded, { ...left, unique: true }];
    yield where("repeated items", { minItems: Math.max(left.minItems, 2), excluded });
  }
  for (const wanted of right.contains) {
    const { shape, min, max } = wanted;
    if (min > 0 && !holdsEnough(judge, left, wanted)) {
      yield where("too few matching items", { contains: [...left.contains, { shape, min: 0, max: min - 1 }] });
    }
    if (max < left.maxItems && !holdsFew(judge, left, wanted)) {
      const contains = [...left.contains, { shape, min: max + 1, max: Infinity }];
      yield where("too many matching items", { contains, minItems: Math.max(left.minItems, max + 1) });
    }
  }
}

function* itemGaps(judge: Judge, left: ArrayBranch, right: ArrayBranch): Generator<Gap> {
  const length = Math.max(left.prefix.length, right.prefix.length);
  const prefix = Array.from({ length }, (_, index) => itemShape(left, index));
  for (let index = 0; index <= length && index < Math.min(left.maxItems, right.maxItems); index++) {
    const placed = index < length || left.maxItems === length + 1;
    for (const gap of judge.gaps(itemShape(left, index), itemShape(right, index))) {
      const shape = shapeWith([gap.values]);
      const holding = placed
        ? { prefix: prefix.toSpliced(index, 1, shape) }
        : { prefix, contains: [...left.contains, { shape, min: 1, max: Infinity }] };
      const values = { ...left, ...holding, minItems: Math.max(left.minItems, index + 1) };
      yield { ...gap, path: `/${index < length ? index : "*"}${gap.path}`, values };
    }
  }
}

/** A set can't be longer than the list of constants that it draws from. */
function mostItems({ maxItems, unique, prefix, items }: ArrayBranch): number {
  const sizes = items.branches.map((branch) => (branch.kind === "enum" && unique ? branch.values.length : Infinity));
  return Math.min(
    maxItems,
    sizes.reduce((sum, size) => sum + size, prefix.length),
  );
}

/** The shape of each item that an array can have. */
const positions = ({ prefix, items, maxItems }: ArrayBranch): Shape[] => [...prefix, items].slice(0, maxItems);

function mayRepeat(array: ArrayBranch): boolean {
  if (array.maxItems > array.prefix.length + 1) return true;
  return positions(array).some((a, index, all) => all.slice(index + 1).some((b) => !isEmpty(intersect(a, b))));
}

function holdsEnough(judge: Judge, left: ArrayBranch, { shape, min }: Contains): boolean {
  const fits = (own: Shape): boolean => judge.gaps(own, shape).length === 0;
  const certain = Array.from({ length: Math.min(left.minItems, left.prefix.length + min) }, (_, at) =>
    itemShape(left, at),
  );
  return certain.filter(fits).length >= min || left.contains.some((own) => own.min >= min && fits(own.shape));
}

function holdsFew(judge: Judge, left: ArrayBranch, { shape, max }: Contains): boolean {
  if (positions(left).every((own) => isEmpty(intersect(own, shape)))) return true;
  return left.contains.some((own) => own.max <= max && judge.exact.gaps(shape, own.shape).length === 0);
}
