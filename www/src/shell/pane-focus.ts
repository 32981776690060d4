/** Moving the keyboard's focus from pane to pane. */

import type { PaneId } from "../panes/registry";
import { openPane, openPanes } from "../state/panes";

export function focusedPane(): PaneId | undefined {
  const pane = document.activeElement?.closest<HTMLElement>(".pane")?.dataset.pane;

  return openPanes.value.find((open) => open === pane);
}

/** Goes down each column and then on to the next, or with a `step` of -1 the other way. */
export function focusNextPane(step: 1 | -1): void {
  const open = openPanes.value;
  const here = focusedPane();
  const next = here ? open.at((open.indexOf(here) + step) % open.length) : open[0];

  if (!next || next === here) return;

  openPane(next);

  // A pane behind a tab is not there until it has been drawn.
  requestAnimationFrame(() => {
    const frame = document.querySelector<HTMLElement>(`.pane[data-pane="${next}"]`);
    const content = frame?.querySelector<HTMLElement>(
      ".pane-body :is([contenteditable], [tabindex='0'])",
    );

    (content ?? frame)?.focus();
  });
}
