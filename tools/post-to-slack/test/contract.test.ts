import { testPack } from "@toolpact/harness/vitest";
import { sandbox } from "../src/sandbox.js";

testPack(sandbox);
