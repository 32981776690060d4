/** What an instruction means, what became of an expression, and how values lie in memory. */

import type { LayoutDiagrams, Meaning, Story } from "strata/wasm";
import type { Shown, Target } from "../../state/linking";
import { kept } from "./kept";

export const inspection = {
  meaning(shown: Shown, offset: number): Meaning | undefined {
    return kept.program?.meaning(shown, offset);
  },

  story({ shown, start, end }: Target, functionName: string | undefined): Story | undefined {
    return kept.program?.story(shown, start, end, functionName);
  },

  layouts(functionName: string | undefined): LayoutDiagrams | undefined {
    return kept.program?.layouts(functionName);
  },
};
