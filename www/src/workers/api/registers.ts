/** Register allocation, step by step. */

import type { AllocationOutline, AllocationScene } from "strata/wasm";
import { kept } from "./kept";

export interface AllocationMoment {
  outline: AllocationOutline;
  /** The index of the step that has just been done. */
  step: number;
  scene: AllocationScene;
}

export const registers = {
  /** After a step, or with `null` at the end. */
  allocation(functionName: string, wanted: number | null): AllocationMoment | undefined {
    const outline = kept.program?.allocation(functionName);
    if (!outline) return undefined;

    const step = Math.min(wanted ?? outline.steps.length, outline.steps.length - 1);
    const scene = kept.program?.allocationScene(functionName, step);

    return scene && { outline, step, scene };
  },
};
