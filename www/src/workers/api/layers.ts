/** The code of each layer. */

import type { Layer, Listing } from "strata/wasm";
import { kept } from "./kept";

export interface FlowGraph {
  dot: string;
  /** The code that the blocks hold. */
  listing: Listing;
}

export const layers = {
  functionAt(offset: number): string | undefined {
    return kept.program?.functionAt(offset);
  },

  listing(layer: Layer, functionName: string | undefined): Listing | undefined {
    return kept.program?.listing(layer, functionName);
  },

  graph(name: string): FlowGraph | undefined {
    const dot = kept.program?.emit("dot", name);
    const listing = kept.program?.listing("tir", name);

    return dot && listing ? { dot, listing } : undefined;
  },
};
