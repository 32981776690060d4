import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { Location } from "strata/wasm";
import { openPane } from "../state/panes";
import { view } from "../state/view";
import { word } from "../wording";

/** Names a place in the source, and selects it in the editor when pressed. */
export function SourceLink({ at }: { at: Location }): JSX.Element {
  const select = (): void =>
    batch(() => {
      openPane("source");
      view.selection.value = { anchor: at.end, head: at.start };
    });

  return (
    <button type="button" class="link" onClick={select}>
      {word("source-position", { line: String(at.line), column: String(at.column) })}
    </button>
  );
}
