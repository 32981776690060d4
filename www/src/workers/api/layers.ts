/** The code of each layer. */

import type { Layer, Listing } from "strata/wasm";
import { kept } from "./kept";

export const layers = {
  functionAt(offset: number): string | undefined {
    return kept.program?.functionAt(offset);
  },

  listing(layer: Layer, functionName: string | undefined): Listing | undefined {
    return kept.program?.listing(layer, functionName);
  },
};
