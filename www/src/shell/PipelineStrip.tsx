import "./pipeline.css";

import { ChevronRight, CornerDownRight } from "lucide-preact";
import type { JSX } from "preact";
import { language } from "../state/lower-down";
import {
  BRANCHES,
  type Figures,
  FRONT,
  figures,
  figuresAreStale,
  MACHINE,
  type Stage,
} from "../state/measuring";
import { openPanes, togglePane } from "../state/panes";
import { word } from "../wording";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/** The stages in order, forking after the TIR. Each opens or closes its pane. */
export function PipelineStrip(): JSX.Element {
  return (
    <nav class="pipeline" aria-label={word("pipeline")} data-stale={figuresAreStale.value}>
      <ol class="trunk">
        {FRONT.map((stage, index) => (
          <li key={stage}>
            {index > 0 && <ChevronRight aria-hidden />}
            <StageButton stage={stage} />
          </li>
        ))}
      </ol>

      <div class="fork">
        <ol>
          {MACHINE.map((stage) => (
            <li key={stage}>
              <ChevronRight aria-hidden />
              <StageButton stage={stage} />
            </li>
          ))}
        </ol>

        <ul aria-label={word("pipeline.branches")}>
          {BRANCHES.map((stage, index) => (
            <li key={stage}>
              {index === 0 ? <CornerDownRight aria-hidden /> : word("pipeline.or")}
              <StageButton stage={stage} />
            </li>
          ))}
        </ul>
      </div>
    </nav>
  );
}

function StageButton({ stage }: { stage: Stage }): JSX.Element {
  const measured = figures.value[stage];
  const caption = word(`pane-${stage}.caption`, { language: language.value });

  return (
    <button
      type="button"
      data-pane={stage}
      title={measured ? word("pipeline-stage", { caption, figures: describe(measured) }) : caption}
      aria-label={word(`pane-${stage}`)}
      aria-pressed={openPanes.value.includes(stage)}
      onClick={() => togglePane(stage)}
    >
      <b>{word(`pane-${stage}`)}</b>
      <small>{measured && describe(measured)}</small>
    </button>
  );
}

function describe({ lines, milliseconds }: Figures): string {
  const size = word("pipeline-size", { lines, shown: COMPACT.format(lines) });

  return milliseconds === undefined ? size : `${duration(milliseconds)} · ${size}`;
}

/** A browser's clock does not tick more often than ten times in a millisecond. */
function duration(milliseconds: number): string {
  const shown = milliseconds < 0.05 ? "<0.1" : milliseconds.toFixed(milliseconds < 9.95 ? 1 : 0);

  return word("pipeline-time", { milliseconds: shown });
}
