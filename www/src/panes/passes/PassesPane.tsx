import "./passes.css";

import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { TimelineStep } from "strata/wasm";
import { EmptyPane } from "../../parts/EmptyPane";
import { IconButton } from "../../parts/IconButton";
import { RunFromHere } from "../../parts/RunFromHere";
import { Sentence } from "../../parts/Sentence";
import { pointAtSource } from "../../state/linking";
import { type Question, useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import { NoteList } from "./NoteList";
import { bookmarkOf, byNote, byStep, find, type Place, rangeAt, titleOf } from "./place";
import { SceneView } from "./SceneView";
import { StepList } from "./StepList";

const MOVES = [
  { key: "ArrowUp", Icon: ArrowUp, label: "passes-previous-step", by: byStep, way: -1 },
  { key: "ArrowDown", Icon: ArrowDown, label: "passes-next-step", by: byStep, way: 1 },
  { key: "ArrowLeft", Icon: ArrowLeft, label: "passes-previous-note", by: byNote, way: -1 },
  { key: "ArrowRight", Icon: ArrowRight, label: "passes-next-note", by: byNote, way: 1 },
] as const;

/** These have a use of their own for the arrow keys. */
const KEEPS_ITS_KEYS = ".listing, .graph-frame, textarea, select, input";

const askForSteps: Question<TimelineStep[]> = (api, name) => api.timelineSteps(name);

/** Every step that the shown function goes through, and what the chosen one did to it. */
export function PassesPane(): JSX.Element | null {
  const reply = useQuery(askForSteps);
  const bookmark = view.step.value;
  const place = useMemo(() => reply && find(reply.answer, bookmark), [reply, bookmark]);

  if (reply === undefined) return null;
  if (!reply || !place) return <EmptyPane />;

  return <Timeline steps={reply.answer} place={place} />;
}

function lightSource({ step, note }: Place): void {
  pointAtSource(rangeAt(step.places, note));
}

function Timeline({ steps, place }: { steps: TimelineStep[]; place: Place }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const { step } = place;

  function go(to: Place | undefined): void {
    if (!to) return;

    view.step.value = bookmarkOf(to);
    lightSource(to);

    // The row that had the focus may be about to fold away or scroll out of the page.
    if (document.activeElement?.closest(".passes-row")) root.current?.focus();
  }

  function move({ by, way }: (typeof MOVES)[number]): void {
    go(by(steps, find(steps, view.step.peek()) ?? place, way));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const wanted = MOVES.find(({ key }) => key === event.key);
    const isTaken = event.target instanceof Element && event.target.closest(KEEPS_ITS_KEYS);

    if (!wanted || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;

    event.preventDefault();
    move(wanted);
  }

  // So that the arrow keys work as soon as the view is opened, unless the user is typing.
  useEffect(() => {
    if (!document.activeElement?.closest(".pane, :focus-visible")) root.current?.focus();

    return () => pointAtSource(undefined);
  }, []);

  return (
    <div
      class="passes"
      ref={root}
      role="application"
      aria-label={word("passes-timeline")}
      aria-description={word("arrangement-passes.hint")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <StepList steps={steps} chosen={step} go={go} />

      <div class="passes-step">
        <header>
          <p>
            <strong class="code">{titleOf(step)}</strong> <Sentence text={step.purpose} />
          </p>

          <div class="passes-moves">
            {MOVES.map((each) => (
              <IconButton
                key={each.key}
                Icon={each.Icon}
                label={word(each.label)}
                onClick={() => move(each)}
              />
            ))}
            <RunFromHere name={step.name} run={step.run} />
          </div>
        </header>

        <NoteList key={titleOf(step)} place={place} go={go} />
        <SceneView place={place} onLeave={() => lightSource(place)} />
      </div>
    </div>
  );
}
