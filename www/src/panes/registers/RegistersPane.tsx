import "./registers.css";

import { ArrowLeft, ArrowRight, SkipBack, SkipForward } from "lucide-preact";
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { Choices } from "strata/wasm";
import { EmptyPane } from "../../parts/EmptyPane";
import { IconButton } from "../../parts/IconButton";
import { Notice } from "../../parts/Notice";
import { Sentence } from "../../parts/Sentence";
import { shownFunction } from "../../state/focus";
import { type Question, useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import type { AllocationMoment } from "../../workers/api/registers";
import { AllocatorPicker, RegisterSlider } from "../options/OptionsEditor";
import { Colouring, Scan } from "./Books";
import { Ranges } from "./Ranges";

const askForChoices: Question<Choices> = (api) => api.choices();

/** The shown function's live ranges, and the allocator at work on them. */
export function RegistersPane(): JSX.Element | null {
  const wanted = view.allocationStep.value;
  const choices = useQuery(askForChoices)?.answer;
  const reply = useQuery<AllocationMoment>(
    useCallback((api, name) => api.allocation(name, wanted), [wanted]),
  );

  if (reply === undefined) return null;
  if (reply === null) {
    return shownFunction.value ? <Notice message="registers-too-long" /> : <EmptyPane />;
  }

  const { outline, scene, step } = reply.answer;
  const { books } = scene;
  const count = outline.steps.length;

  // From the end, going on starts again at the first step.
  const move = (by: number): void => {
    const from = Math.min(view.allocationStep.peek() ?? count - 1, count - 1);

    view.allocationStep.value = (from + by + count) % count;
  };

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || (event.target as Element).matches("input, select")) return;

    event.preventDefault();
    move(by);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the controls inside
    <div class="registers" onKeyDown={onKeyDown}>
      <div class="registers-bar">
        <AllocatorPicker options={view.options} />
        {choices && <RegisterSlider options={view.options} choices={choices} />}
        <p>{word("registers-spills", { stores: outline.stores, reloads: outline.reloads })}</p>
      </div>

      <div class="registers-bar">
        <Stepper move={move} />
        <p role="status" data-spill={outline.steps[step]?.isSpill}>
          <b>{word("registers-step", { step: step + 1, count })}</b>{" "}
          <Sentence text={outline.steps[step]?.reason ?? ""} />
        </p>
      </div>

      <div class="registers-scene">
        <Ranges key={reply.functionName} {...reply.answer} />
        {books.kind === "scan" ? (
          <Scan outline={outline} books={books} />
        ) : (
          <Colouring outline={outline} books={books} />
        )}
      </div>

      <p class="registers-legend">{word("registers-legend")}</p>
    </div>
  );
}

function Stepper({ move }: { move(by: number): void }): JSX.Element {
  const goTo = (step: number | null) => (): void => {
    view.allocationStep.value = step;
  };

  return (
    <div class="registers-stepper">
      <IconButton Icon={SkipBack} label={word("registers-step.first")} onClick={goTo(0)} />
      <IconButton Icon={ArrowLeft} label={word("registers-step.back")} onClick={() => move(-1)} />
      <IconButton Icon={ArrowRight} label={word("registers-step.on")} onClick={() => move(1)} />
      <IconButton Icon={SkipForward} label={word("registers-step.last")} onClick={goTo(null)} />
    </div>
  );
}
