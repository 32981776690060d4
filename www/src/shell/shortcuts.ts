/** Keys that work wherever the focus is. */

import { run } from "../state/running";

export function listenForShortcuts(): () => void {
  // On the way down, so that the editor does not take the key for itself.
  addEventListener("keydown", onKey, { capture: true });

  return () => removeEventListener("keydown", onKey, { capture: true });
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    event.stopPropagation();
    run();
  }
}
