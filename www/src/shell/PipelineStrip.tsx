import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { PANES } from "../panes/registry";
import { openPanes, togglePane } from "../state/panes";
import { view } from "../state/view";
import { word } from "../wording";

/** The stages in order. Each opens or closes its pane. */
export function PipelineStrip(): JSX.Element {
  return (
    <nav class="pipeline" aria-label={word("pipeline")}>
      <ol>
        {PANES.map(({ id }, index) => (
          <li key={id} data-pane={id}>
            {index > 0 && <ChevronRight aria-hidden />}
            <button
              type="button"
              title={word(`pane-${id}.caption`)}
              aria-pressed={openPanes.value.includes(id)}
              onClick={() => togglePane(id)}
            >
              {word(`pane-${id}`)}
            </button>
          </li>
        ))}
      </ol>
      <p>{word(`arrangement-${view.arrangement.value}.hint`)}</p>
    </nav>
  );
}
