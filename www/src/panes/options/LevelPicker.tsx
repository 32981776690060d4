import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Options } from "strata/wasm";
import { word } from "../../wording";
import { levelOf, withLevel } from "./configuration";

const LEVELS = [0, 1, 2] as const;

export function LevelPicker({ options }: { options: Signal<Options> }): JSX.Element {
  return (
    <fieldset class="segments" aria-label={word("toolbar-level")} title={word("toolbar-level")}>
      {LEVELS.map((level) => (
        <button
          key={level}
          type="button"
          aria-pressed={levelOf(options.value) === level}
          onClick={() => {
            options.value = withLevel(options.value, level);
          }}
        >
          -O{level}
        </button>
      ))}
    </fieldset>
  );
}
