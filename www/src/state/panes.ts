/** Which panes are open, and where. */

import { computed } from "@preact/signals";
import type { PaneId } from "../panes/registry";
import { ARRANGEMENTS, type ArrangementId } from "../shell/arrangements";
import { columnOf, type Layout, panesOf, placed, without } from "../shell/layout";
import { view } from "./view";

export const layout = computed((): Layout => {
  const arrangement = view.arrangement.value;

  return view.layouts.value[arrangement] ?? ARRANGEMENTS[arrangement];
});

export const openPanes = computed(() => panesOf(layout.value));

export function showArrangement(arrangement: ArrangementId): void {
  view.arrangement.value = arrangement;
}

export function setLayout(changed: Layout): void {
  view.layouts.value = { ...view.layouts.value, [view.arrangement.value]: changed };
}

export function openPane(pane: PaneId): void {
  if (openPanes.value.includes(pane)) return;

  const last = openPanes.value.at(-1);

  setLayout(last ? placed(layout.value, pane, "right", last) : [columnOf(pane)]);
}

export function closePane(pane: PaneId): void {
  setLayout(without(layout.value, pane));
}

export function togglePane(pane: PaneId): void {
  if (openPanes.value.includes(pane)) closePane(pane);
  else openPane(pane);
}
