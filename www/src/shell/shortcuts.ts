/** Keys that work wherever the focus is. */

import { signal } from "@preact/signals";
import { toggleMaximised } from "../state/panes";
import { run } from "../state/running";
import { focusedPane, focusNextPane } from "./pane-focus";

export const isListOpen = signal(false);

const ACTIONS: Record<string, () => void> = {
  "Ctrl+Enter": run,
  "Ctrl+Shift+Enter": maximiseFocusedPane,
  F6: () => focusNextPane(1),
  "Shift+F6": () => focusNextPane(-1),
  F1: () => {
    isListOpen.value = true;
  },
};

export function listenForShortcuts(): () => void {
  // On the way down, so that the editor does not take the key for itself.
  addEventListener("keydown", onKey, { capture: true });

  return () => removeEventListener("keydown", onKey, { capture: true });
}

function onKey(event: KeyboardEvent): void {
  const action = ACTIONS[chordOf(event)];
  if (!action) return;

  event.preventDefault();
  event.stopPropagation();
  action();
}

/** A Mac's Command key counts as Ctrl. */
function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];

  return [...held.filter(Boolean), key].join("+");
}

function maximiseFocusedPane(): void {
  const pane = focusedPane();

  if (pane) toggleMaximised(pane);
}
