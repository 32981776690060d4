import type { Layer, Measurement } from "strata/wasm";
import { kept } from "./kept";

export const measuring = {
  measure(layer: Layer): Measurement | undefined {
    return kept.program?.measure(layer);
  },
};
