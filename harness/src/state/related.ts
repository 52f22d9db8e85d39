import type { Target } from "../engine/target.js";
import { topicsOf } from "../knowledge/words.js";

const rankings = new WeakMap<Target, Target[]>();
const profiles = new WeakMap<Target, Map<string, number>>();

/** The other tools, those that are likeliest to share this one's state first. */
export function relatedTo(target: Target): Target[] {
  const ranking = rankings.get(target) ?? rank(target);
  rankings.set(target, ranking);
  return ranking;
}

function rank(target: Target): Target[] {
  const all = target.run.targets;
  // A word that few tools use says more than one that they all do.
  const weights = [...profileOf(target)].map(([word, weight]) => {
    const users = all.filter((other) => profileOf(other).has(word)).length;
    return [word, weight / users] as const;
  });
  const closeness = (other: Target, index: number): number =>
    weights.reduce((total, [word, weight]) => total + weight * (profileOf(other).get(word) ?? 0), 0) +
    2 / Math.abs(index - all.indexOf(target)) +
    ([...other.fields.values()].some(({ required }) => required) ? 0 : 1);
  return all
    .flatMap((other, index) => (other === target ? [] : [{ other, score: closeness(other, index) }]))
    .sort((a, b) => b.score - a.score)
    .map(({ other }) => other);
}

function profileOf(target: Target): Map<string, number> {
  const known = profiles.get(target);
  if (known) return known;
  const { name, description, outputSchema } = target.contract;
  const outputs = JSON.stringify(outputSchema ?? {}).match(/"\w+":\{/g) ?? [];
  const details = [description.slice(0, 500), ...target.fields.keys(), ...outputs].join(" ");
  const profile = new Map([...topicsOf(details)].map((word) => [word, 1]));
  for (const word of topicsOf(name)) profile.set(word, 3);
  profiles.set(target, profile);
  return profile;
}
