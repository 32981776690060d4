/** Compiles, and answers questions about the last program that had no errors. */

import { expose } from "comlink";
import {
  type Diagnostic,
  type Highlights,
  highlight,
  initSync,
  type Options,
  Program,
} from "strata/wasm";
import { graphs } from "./api/graphs";
import { inspection } from "./api/inspection";
import { kept } from "./api/kept";
import { layers } from "./api/layers";
import { links } from "./api/links";
import { measuring } from "./api/measuring";
import { configurations } from "./api/options";
import { registers } from "./api/registers";
import { timeline } from "./api/timeline";

export interface Report {
  succeeded: boolean;
  highlights: Highlights;
  diagnostics: Diagnostic[];
  functions: string[];
  /** Comes with the report, so that the panes never show another function in between. */
  underCaret: string | undefined;
}

const api = {
  load(module: WebAssembly.Module): void {
    initSync({ module });
  },

  compile(source: string, options: Options, caret: number): Report {
    const program = new Program(source, options);
    const { succeeded, diagnostics, functions } = program;

    (succeeded ? kept.program : program)?.free();
    if (succeeded) kept.program = program;

    const underCaret = succeeded ? program.functionAt(caret) : undefined;

    return {
      succeeded,
      diagnostics,
      functions,
      underCaret,
      highlights: highlight(source, options),
    };
  },

  ...graphs,
  ...layers,
  ...measuring,
  ...configurations,
  ...links,
  ...timeline,
  ...inspection,
  ...registers,
};

export type CompilerApi = typeof api;

expose(api);
