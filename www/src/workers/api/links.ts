/** The links between layers. */

import type { Lights } from "strata/wasm";
import type { Shown, Target } from "../../state/linking";
import { kept } from "./kept";

export const links = {
  /** What to light in a listing, or with no `shown`, in the source. */
  lights(target: Target, shown: Shown | undefined): Lights | undefined {
    return kept.program?.lights(target.shown, target.start, target.end, shown);
  },
};
