/** The steps that a function goes through. The last function's are kept, to move among quickly. */

import type { Program, Reason, Scene, StepName, Timeline, TimelineStep } from "strata/wasm";
import { kept } from "./kept";

let last: { program?: Program; functionName?: string; timeline?: Timeline | undefined } = {};

function timelineOf(functionName: string): Timeline | undefined {
  const { program } = kept;

  if (program && (program !== last.program || functionName !== last.functionName)) {
    last.timeline?.free();
    last = { program, functionName, timeline: program.timeline(functionName) };
  }

  return last.timeline;
}

export const timeline = {
  timelineSteps(functionName: string): TimelineStep[] | undefined {
    return timelineOf(functionName)?.steps();
  },

  timelineTimes(functionName: string): Float64Array | undefined {
    return timelineOf(functionName)?.times();
  },

  timelineReasons(functionName: string, step: StepName, first: number, end: number): Reason[] {
    return timelineOf(functionName)?.reasons(step.name, step.run, first, end) ?? [];
  },

  timelineScene(
    functionName: string,
    step: StepName,
    note: number | undefined,
    asGraph: boolean,
  ): Scene | undefined {
    return timelineOf(functionName)?.scene(step.name, step.run, note, asGraph);
  },
};
