import { ChevronDown, ChevronRight } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { TimelineStep } from "strata/wasm";
import { type Question, useQuery } from "../../state/query";
import { word } from "../../wording";
import { isQuiet, type Place, refusalCount, titleOf } from "./place";

interface Props {
  steps: TimelineStep[];
  chosen: TimelineStep;
  go(to: Place): void;
}

const askForTimes: Question<Float64Array> = (api, name) => api.timelineTimes(name);

/** The steps in order, under their phases. Those with nothing to show are folded away. */
export function StepList({ steps, chosen, go }: Props): JSX.Element {
  const times = useQuery(askForTimes)?.answer;
  const [unfolded, setUnfolded] = useState<string[]>([]);

  function phaseRows(phase: string): JSX.Element {
    const all = steps.filter((step) => step.phase === phase);
    const quiet = all.filter(isQuiet).length;
    const isOpen = unfolded.includes(phase);
    const shown = all.filter((step) => isOpen || step === chosen || !isQuiet(step));
    const toggled = isOpen ? unfolded.filter((other) => other !== phase) : [...unfolded, phase];

    return (
      <Fragment key={phase}>
        <h3>{word(`passes-phase-${phase}`)}</h3>

        {shown.map((step) => (
          <StepRow
            key={titleOf(step)}
            step={step}
            time={times?.[steps.indexOf(step)]}
            isChosen={step === chosen}
            go={go}
          />
        ))}

        {quiet > 0 && (
          <button
            type="button"
            class="passes-fold"
            aria-expanded={isOpen}
            onClick={() => setUnfolded(toggled)}
          >
            {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
            {word("passes-quiet", { count: quiet })}
          </button>
        )}
      </Fragment>
    );
  }

  return (
    <nav class="passes-steps" aria-label={word("passes-steps")}>
      <p class="passes-columns" aria-hidden>
        <span>{word("passes-steps")}</span>
        <span>{word("passes-steps.changes")}</span>
        <span>{word("passes-steps.time")}</span>
      </p>

      {[...new Set(steps.map(({ phase }) => phase))].map(phaseRows)}
    </nav>
  );
}

interface RowProps extends Pick<Props, "go"> {
  step: TimelineStep;
  time: number | undefined;
  isChosen: boolean;
}

function StepRow({ step, time, isChosen, go }: RowProps): JSX.Element {
  const { changes, hasEffect } = step;
  const counts = word("passes-counts", { changes, refusals: refusalCount(step) });

  return (
    <button
      type="button"
      class="passes-row"
      ref={isChosen ? bringIntoView : null}
      aria-current={isChosen ? "step" : undefined}
      aria-label={`${titleOf(step)}: ${counts}`}
      data-idle={!hasEffect}
      tabIndex={isQuiet(step) ? 0 : -1}
      title={`${titleOf(step)}: ${counts}`}
      onClick={() => go({ step })}
    >
      <span class="code">{titleOf(step)}</span>
      <span>{changes > 0 || !hasEffect ? changes : ""}</span>
      <span>{timeText(time)}</span>
    </button>
  );
}

function bringIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

function timeText(milliseconds: number | undefined): string {
  if (milliseconds === undefined || Number.isNaN(milliseconds)) return "";

  return milliseconds < 0.01 ? "<0.01" : milliseconds.toFixed(milliseconds < 10 ? 2 : 0);
}
