import type { TargetKind } from "./kind.js";

export const grove: TargetKind = {
  matches: (target) => /\.grove$/i.test(target),
  async open(target) {
    throw new Error(`Can't load ${target}.`);
  },
};
