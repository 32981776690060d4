/** Moving a pane: by dragging its title bar, or with the arrow keys on its title. */

import { signal } from "@preact/signals";
import type { PaneId } from "../panes/registry";
import { layout, onlyPane, setLayout } from "../state/panes";
import { word } from "../wording";
import { boxesOf, pointOf } from "./boxes";
import { type Layout, placed, type Side } from "./layout";
import { locate, stepped } from "./rearranging";

/** A drop this near a pane's left or right edge, as a fraction of its width, starts a column. */
const EDGE = 0.25;

const SIDES: Record<string, Side> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "above",
  ArrowDown: "below",
};

/** The pane that is being dragged, and the layout that dropping it now would give. */
export const drag = signal<{ pane: PaneId; dropped: Layout | undefined } | undefined>();

/** Where the keyboard last put a pane, for a screen reader. */
export const lastMove = signal("");

export function startDrag(pane: PaneId, start: PointerEvent): void {
  const bar = start.currentTarget as HTMLElement;
  const isOnTool = (start.target as Element).closest(".pane-tools") !== null;

  if (start.button !== 0 || isOnTool || onlyPane.value) return;

  const listening = new AbortController();
  const whileDragging = { signal: listening.signal };

  function follow(event: PointerEvent): void {
    drag.value = { pane, dropped: dropAt(pane, pointOf(event)) };
  }

  function drop(): void {
    if (drag.value?.dropped) setLayout(drag.value.dropped);
  }

  function stop(): void {
    listening.abort();
    drag.value = undefined;
  }

  bar.setPointerCapture(start.pointerId);
  bar.addEventListener("pointermove", follow, whileDragging);
  bar.addEventListener("pointerup", drop, whileDragging);
  bar.addEventListener("lostpointercapture", stop, whileDragging);
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), whileDragging);
}

function dropAt(pane: PaneId, { x, y }: { x: number; y: number }): Layout | undefined {
  for (const [other, box] of boxesOf(layout.value)) {
    const across = (x - box.left) / box.width;
    const down = (y - box.top) / box.height;

    if (other === pane || across < 0 || across > 1 || down < 0 || down > 1) continue;

    if (across < EDGE) return placed(layout.value, pane, "left", other);
    if (across > 1 - EDGE) return placed(layout.value, pane, "right", other);

    return placed(layout.value, pane, down < 0.5 ? "above" : "below", other);
  }

  return undefined;
}

export function moveByKey(pane: PaneId, event: KeyboardEvent): void {
  const side = SIDES[event.key];
  if (!side) return;

  event.preventDefault();
  event.stopPropagation();
  setLayout(stepped(layout.value, pane, side));

  const { column, mates } = locate(layout.value, pane);
  const row = mates.indexOf(pane) + 1;

  lastMove.value = word("layout-moved", { pane: word(`pane-${pane}`), column: column + 1, row });
}
