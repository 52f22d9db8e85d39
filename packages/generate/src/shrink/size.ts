import type { Json } from "@toolpact/schema";

type Size = [parts: number, characters: number, distance: number];

/** Orders values from the simplest. Each measure adds up over parts, so a smaller part makes a smaller whole. */
export function bySize(a: Json, b: Json): number {
  const [one, other] = [measure(a, [0, 0, 0]), measure(b, [0, 0, 0])];
  return one[0] - other[0] || one[1] - other[1] || one[2] - other[2];
}

function measure(value: Json, size: Size): Size {
  size[0]++;
  if (typeof value === "string") {
    for (const character of value) {
      size[1]++;
      size[2] += character === "a" ? 0 : 1 + (character.codePointAt(0) ?? 0);
    }
    size[2] += 3;
  } else if (typeof value === "number") {
    size[1] += Number.isInteger(value) ? 0 : String(Math.abs(value)).length;
    size[2] += 2 + 2 * Math.abs(value) + Number(value < 0);
  } else if (typeof value === "boolean") size[2] += 1 + Number(value);
  else if (value !== null) {
    size[2] += 4;
    for (const member of Object.values(value)) measure(member, size);
  }
  return size;
}
