import type { Comparison } from "@toolpact/harness";
import type { Fault } from "../published/faults.js";

/** A witness is shrunk, so one that calls the faulty tool needs it. */
export const shows = ({ changes }: Comparison, fault: Fault): boolean =>
  changes.some(({ steps }) => steps.some(({ tool }) => tool === fault.tool));
