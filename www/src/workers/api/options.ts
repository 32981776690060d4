/** The choices of options, two sets of them compared, and copies of a layer to edit. */

import {
  type Choices,
  type Comparison,
  choices,
  type Layer,
  type Options,
  type Program,
} from "strata/wasm";
import { kept } from "./kept";

/** The kept program under the other options, so that moving the caret compiles nothing. */
let baseline: { of: Program; options: string; program: Program } | undefined;

export const configurations = {
  choices: (): Choices => choices(),

  compare(other: Options, layer: Layer, functionName: string): Comparison | undefined {
    const of = kept.program;
    const options = JSON.stringify(other);

    if (!of) return undefined;

    if (baseline?.of !== of || baseline.options !== options) {
      baseline?.program.free();
      baseline = { of, options, program: of.withOptions(other) };
    }

    return baseline.program.compare(of, layer, functionName);
  },

  /** A layer of the whole program, and where one function starts in it. */
  copyOf(layer: Layer, functionName?: string): { text: string; caret: number } | undefined {
    const text = kept.program?.emit(layer);
    const part = kept.program?.emit(layer, functionName) ?? "";

    return text === undefined ? undefined : { text, caret: Math.max(text.indexOf(part), 0) };
  },
};
