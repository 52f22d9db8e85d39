import { resolve } from "node:path";
import { isFolder } from "./folder.js";
import type { TargetKind } from "./kind.js";

export const script: TargetKind = {
  matches: (target) => /\.[cm]?[jt]s$/i.test(target) || isFolder(target),
  async open(target, options) {
    const { openModule } = await import("@toolpact/isolate");
    const sandboxed = options.sandbox === true;
    return Object.assign(await openModule(resolve(target), { sandbox: sandboxed }), { sandboxed });
  },
};
