import { batch } from "@preact/signals";
import type { JSX } from "preact";
import type { StoryEntry } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { shownFunction } from "../../state/focus";
import { openPane, openPanes, showArrangement } from "../../state/panes";
import { view } from "../../state/view";
import { word } from "../../wording";
import { titleOf } from "../passes/place";

interface Props {
  entry: StoryEntry;
  functionName: string;
}

/** One thing that a step did. Pressing it shows that in the Passes pane. */
export function Entry(props: Props): JSX.Element {
  const { step, run, event, sentence, before, after } = props.entry;

  // Many a reason quotes the instruction that it is about.
  const unquoted = (lines: string[]): string[] => lines.filter((line) => !sentence.includes(line));

  return (
    <button type="button" class="story-entry" data-event={event} onClick={() => openStep(props)}>
      <span class="story-heading">
        <b>{word(`event-${event}`)}</b> <span class="link">{titleOf({ name: step, run })}</span>
      </span>
      <span>
        <Sentence text={sentence} />
      </span>
      <Lines label={word("inspector-was")} lines={unquoted(before)} />
      <Lines label={word("inspector-now")} lines={unquoted(after)} />
    </button>
  );
}

function Lines({ label, lines }: { label: string; lines: string[] }): JSX.Element | null {
  if (lines.length === 0) return null;

  return (
    <span class="story-lines">
      <span>{label}</span> <code>{lines.join("\n")}</code>
    </span>
  );
}

function openStep({ entry: { step: name, run, note }, functionName }: Props): void {
  batch(() => {
    if (shownFunction.value !== functionName) view.chosenFunction.value = functionName;

    view.step.value = note
      ? { name, run, note: { start: note[0], end: note[1], repeat: note[2] } }
      : { name, run };

    if (!openPanes.value.includes("passes")) showArrangement("passes");
    openPane("passes");
  });
}
