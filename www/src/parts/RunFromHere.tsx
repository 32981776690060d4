import { Play } from "lucide-preact";
import type { JSX } from "preact";
import type { StepName } from "strata/wasm";
import { isStale } from "../state/compilation";
import { runFromHere } from "../state/running";
import { word } from "../wording";

/** Runs the program as it stands after one run of a step. */
export function RunFromHere({ name, run }: StepName): JSX.Element {
  return (
    <button
      type="button"
      class="button small"
      title={word("run-from-here.hint")}
      disabled={isStale.value}
      onClick={() => runFromHere(name, run)}
    >
      <Play aria-hidden fill="currentColor" />
      {word("run-from-here")}
    </button>
  );
}
