import {
  accepts,
  type Branch,
  normalise,
  type ObjectBranch,
  propertyShape,
  type Shape,
} from "@toolpact/schema/internal";

export const ANYTHING = normalise(true);
export const NOTHING = normalise(false);

export const isObject = (branch: Branch): branch is ObjectBranch => branch.kind === "object";

/** Whether two alternatives are told apart by a tag: a required property on whose constants they differ. */
export function clash(a: Branch, b: Branch): boolean {
  if (!isObject(a) || !isObject(b)) return false;
  const misses = (tag: Shape, other: Shape): boolean =>
    tag.branches.every((branch) => branch.kind === "enum" && !branch.values.some((value) => accepts(other, value)));
  return [...a.required, ...b.required].some((name) => {
    const [own, other] = [a.properties.get(name), b.properties.get(name)];
    return own !== undefined && other !== undefined && (misses(own, other) || misses(other, own));
  });
}

/** An open alternative may be sent with a field that another declares, unless a tag keeps the two apart. */
export const asSent = (shape: Shape): Branch[] =>
  withSiblingFields(shape, (own, declared) =>
    own !== ANYTHING ? own : declared.length === 1 ? declared[0] : ANYTHING,
  );

/** Likewise, a reader doesn't ignore a field that it knows from another alternative. */
export const asRead = (shape: Shape): Branch[] =>
  withSiblingFields(shape, (own) => (own === ANYTHING ? undefined : own));

function withSiblingFields(shape: Shape, choose: (own: Shape, declared: Shape[]) => Shape | undefined): Branch[] {
  return shape.branches.map((branch) => {
    if (!isObject(branch)) return branch;
    const siblings = shape.branches.filter(isObject).filter((other) => other !== branch && !clash(branch, other));
    const names = new Set(siblings.flatMap(({ declared }) => [...declared]));
    const added = [...names].flatMap((name): [string, Shape][] => {
      if (branch.properties.has(name) || branch.required.has(name)) return [];
      const declared = siblings.filter((other) => other.declared.has(name)).map((other) => propertyShape(other, name));
      const chosen = choose(propertyShape(branch, name), [...new Set(declared)]);
      return chosen ? [[name, chosen]] : [];
    });
    return added.length > 0 ? { ...branch, properties: new Map([...branch.properties, ...added]) } : branch;
  });
}
