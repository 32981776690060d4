/** Which panes are open, and where. */

import { batch, computed, signal } from "@preact/signals";
import { PANES, type PaneId } from "../panes/registry";
import { ARRANGEMENTS, type ArrangementId } from "../shell/arrangements";
import { type Layout, panesOf, without } from "../shell/layout";
import { opened } from "../shell/rearranging";
import { view } from "./view";

/** The same width as in the style sheets. */
const narrowScreen = matchMedia("(width < 60rem)");

export const isNarrow = signal(narrowScreen.matches);

narrowScreen.addEventListener("change", ({ matches }) => {
  isNarrow.value = matches;
});

export const layout = computed((): Layout => {
  const arrangement = view.arrangement.value;

  return view.layouts.value[arrangement] ?? ARRANGEMENTS[arrangement];
});

export const openPanes = computed(() => panesOf(layout.value));

/** The pane that fills the workspace, on a phone or when maximised. The others are then tabs. */
export const onlyPane = computed((): PaneId | undefined => {
  if (!isNarrow.value && !view.maximised.value) return undefined;

  return openPanes.value.find((pane) => pane === view.frontPane.value) ?? openPanes.value[0];
});

export function showArrangement(arrangement: ArrangementId): void {
  batch(() => {
    view.arrangement.value = arrangement;
    view.maximised.value = false;

    // The widest column holds what the arrangement is for.
    const [widest] = layout.value.toSorted((one, other) => other.size - one.size);
    view.frontPane.value = widest?.places[0]?.pane ?? "source";
  });
}

export function setLayout(changed: Layout): void {
  view.layouts.value = { ...view.layouts.value, [view.arrangement.value]: changed };
}

export function resetLayout(): void {
  const { [view.arrangement.value]: _changed, ...others } = view.layouts.value;

  batch(() => {
    view.layouts.value = others;
    view.maximised.value = false;
  });
}

/** Makes sure that a pane can be seen. */
export function openPane(pane: PaneId): void {
  const usual = [ARRANGEMENTS[view.arrangement.value], ARRANGEMENTS.layers];
  const order = PANES.map(({ id }) => id);

  batch(() => {
    if (!openPanes.value.includes(pane)) setLayout(opened(layout.value, pane, usual, order));
    view.frontPane.value = pane;
  });
}

export function closePane(pane: PaneId): void {
  batch(() => {
    if (pane === onlyPane.value) view.maximised.value = false;
    setLayout(without(layout.value, pane));
  });
}

/** Closes a pane that can be seen, and shows one that cannot. */
export function togglePane(pane: PaneId): void {
  const isSeen = onlyPane.value ? onlyPane.value === pane : openPanes.value.includes(pane);

  if (isSeen) closePane(pane);
  else openPane(pane);
}

export function toggleMaximised(pane: PaneId): void {
  batch(() => {
    view.frontPane.value = pane;
    view.maximised.value = !view.maximised.value;
  });
}
