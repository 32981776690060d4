/** Runs one program, a slice for each call. */

import { expose } from "comlink";
import { type Execution, initSync, type Options, Program, type Status } from "strata/wasm";

/** Long enough for messages to cost nothing, short enough for output to appear as it is printed. */
const INSTRUCTIONS_PER_SLICE = 4_000_000;

export interface Slice {
  status: Status;
  output: string;
  instructions: number;
}

const decoder = new TextDecoder();
let execution: Execution;

const api = {
  load(module: WebAssembly.Module): void {
    initSync({ module });
  },

  start(source: string, options: Options): void {
    execution = new Program(source, options).start();
  },

  advance(): Slice {
    const status = execution.advance(INSTRUCTIONS_PER_SLICE);

    // A slice can end in the middle of a character.
    const stream = status.kind === "running" || status.kind === "waiting";
    const output = decoder.decode(execution.takeOutput(), { stream });

    return { status, output, instructions: execution.instructions };
  },

  supply(text: string, ended: boolean): void {
    execution.supplyInput(new TextEncoder().encode(text));
    if (ended) execution.endInput();
  },
};

export type RunnerApi = typeof api;

expose(api);
