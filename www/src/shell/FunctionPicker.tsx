import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { functions } from "../state/focus";
import { view } from "../state/view";
import { word } from "../wording";

/** Values that are no function's name. */
const FOLLOW_CARET = "";
const WHOLE_PROGRAM = "*";

export function FunctionPicker(): JSX.Element {
  const names = functions.value;
  const chosen = names.find((name) => name === view.chosenFunction.value) ?? FOLLOW_CARET;

  return (
    <label class="field">
      <span>{word("toolbar-function")}</span>
      <select
        value={view.wholeProgram.value ? WHOLE_PROGRAM : chosen}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <option value={FOLLOW_CARET}>{word("toolbar-follow-caret")}</option>
        <option value={WHOLE_PROGRAM}>{word("toolbar-whole-program")}</option>
        <hr />
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function choose(value: string): void {
  batch(() => {
    view.wholeProgram.value = value === WHOLE_PROGRAM;
    view.chosenFunction.value = value === WHOLE_PROGRAM || value === FOLLOW_CARET ? null : value;
  });
}
