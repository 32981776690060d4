/** Compiles, and answers questions about the last program that had no errors. */

import { expose } from "comlink";
import {
  type Diagnostic,
  type Highlights,
  highlight,
  initSync,
  type Layer,
  type Listing,
  type Options,
  Program,
} from "strata/wasm";

export interface Report {
  succeeded: boolean;
  highlights: Highlights;
  diagnostics: Diagnostic[];
  functions: string[];
  /** Comes with the report, so that the panes never show another function in between. */
  underCaret: string | undefined;
}

export interface Graph {
  name: string;
  dot: string;
  /** The code that the blocks hold. */
  listing: Listing;
}

let lastGood: Program | undefined;

const api = {
  load(module: WebAssembly.Module): void {
    initSync({ module });
  },

  compile(source: string, options: Options, caret: number): Report {
    const program = new Program(source, options);
    const { succeeded, diagnostics, functions } = program;

    (succeeded ? lastGood : program)?.free();
    if (succeeded) lastGood = program;

    const underCaret = succeeded ? program.functionAt(caret) : undefined;

    return { succeeded, diagnostics, functions, underCaret, highlights: highlight(source) };
  },

  functionAt(offset: number): string | undefined {
    return lastGood?.functionAt(offset);
  },

  listing(layer: Layer, functionName: string): Listing | undefined {
    return lastGood?.listing(layer, functionName);
  },

  graph(name: string): Graph | undefined {
    const dot = lastGood?.emit("dot", name);
    const listing = lastGood?.listing("tir", name);

    return dot && listing ? { name, dot, listing } : undefined;
  },
};

export type CompilerApi = typeof api;

expose(api);
