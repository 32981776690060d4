import { History, Lightbulb } from "lucide-preact";
import type { JSX } from "preact";
import { PANES } from "../panes/registry";
import { Sentence } from "../parts/Sentence";
import { latest } from "../state/compilation";
import { openPane, openPanes, resetLayout } from "../state/panes";
import { view } from "../state/view";
import { word } from "../wording";
import { isListOpen } from "./shortcuts";

/** One line on what to try, and the less needed controls of the workspace. */
export function HintBar(): JSX.Element {
  const isChanged = view.arrangement.value in view.layouts.value;

  return (
    <footer class="hint-bar">
      <Hint />

      {isChanged && (
        <button type="button" onClick={resetLayout}>
          {word("layout-reset")}
        </button>
      )}
      <PaneAdder />
      <button
        type="button"
        class="needs-keyboard"
        onClick={() => {
          isListOpen.value = true;
        }}
      >
        {word("shortcuts")}
      </button>
    </footer>
  );
}

function Hint(): JSX.Element {
  const hasErrors = latest.value?.succeeded === false;
  const Icon = hasErrors ? History : Lightbulb;
  const hint = hasErrors ? "hint-stale" : `arrangement-${view.arrangement.value}.hint`;

  return (
    <p role="note">
      <Icon aria-hidden />
      <span>
        <Sentence text={word(hint)} />
      </span>
    </p>
  );
}

function PaneAdder(): JSX.Element {
  const closed = PANES.filter(({ id }) => !openPanes.value.includes(id));

  function add(menu: HTMLSelectElement): void {
    const pane = closed.find(({ id }) => id === menu.value);

    menu.value = "";
    if (pane) openPane(pane.id);
  }

  return (
    <select aria-label={word("layout-add")} onChange={(event) => add(event.currentTarget)}>
      <option value="">{word("layout-add")}</option>
      {closed.map(({ id }) => (
        <option key={id} value={id}>
          {word(`pane-${id}`)}
        </option>
      ))}
    </select>
  );
}
