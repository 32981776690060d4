import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { DominatorStep } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { word } from "../../wording";
import { goToStep } from "./choice";

/** How many of the steps so far stay on the page. */
const MOST_STEPS_SHOWN = 40;

const INTRODUCTION = ["dominates", "frontier", "try"];

export function Introduction(): JSX.Element {
  return (
    <div class="dominators-sentences">
      {INTRODUCTION.map((part) => (
        <p key={part}>
          <Sentence text={word(`dominators-introduction.${part}`)} />
        </p>
      ))}
    </div>
  );
}

export function BlockLesson({ steps }: { steps: DominatorStep[] }): JSX.Element {
  return (
    <div class="dominators-sentences" role="log">
      {steps.map((step) => (
        <Said key={step.name} step={step} />
      ))}
    </div>
  );
}

export function VariableLesson(props: { steps: DominatorStep[]; index: number }): JSX.Element {
  const { steps, index } = props;
  const log = useRef<HTMLDivElement>(null);
  const last = steps.length - 1;

  // The log scrolls from its end, which keeps the latest step in view when the pane is resized.
  useLayoutEffect(() => {
    if (log.current) log.current.scrollTop = 0;
  });

  function goTo(wanted: number): void {
    const step = steps[wanted];
    if (step) goToStep(step.name);
  }

  return (
    <>
      <div class="dominators-stepper">
        <button
          type="button"
          class="button small"
          aria-disabled={index === 0}
          onClick={() => goTo(index - 1)}
        >
          <ChevronLeft aria-hidden />
          {word("dominators-back")}
        </button>
        <input
          type="range"
          aria-label={word("dominators-step")}
          min={1}
          max={steps.length}
          value={index + 1}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber - 1)}
        />
        <span>{word("dominators-step.count", { step: index + 1, steps: steps.length })}</span>
        <button
          type="button"
          class="button small primary"
          aria-disabled={index === last}
          onClick={() => goTo(index + 1)}
        >
          {word("dominators-next")}
          <ChevronRight aria-hidden />
        </button>
      </div>

      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard needs the focus to scroll it */}
      <div class="dominators-log" role="log" ref={log} tabIndex={0}>
        <div class="dominators-sentences">
          {steps.slice(Math.max(index + 1 - MOST_STEPS_SHOWN, 0), index + 1).map((step) => (
            <Said key={step.name} step={step} />
          ))}
        </div>
      </div>
    </>
  );
}

/** A step's sentence, in the colour of the role that it gives to blocks. */
function Said({ step }: { step: DominatorStep }): JSX.Element {
  const [, role = "none"] = step.roles[0] ?? [];

  return (
    <p class={`said role-${role}`}>
      <Sentence text={step.sentence} />
    </p>
  );
}
