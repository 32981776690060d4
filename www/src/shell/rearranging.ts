/** What opening, moving and resizing a pane do to a layout. */

import type { PaneId } from "../panes/registry";
import { columnOf, type Layout, panesOf, placed, type Side, type Sized, spread } from "./layout";

/** With more columns than this, a line of code no longer fits in one. */
const MOST_COLUMNS = 5;

/** The least that resizing leaves of a column or pane, as a fraction of the whole. */
const SMALLEST_SHARE = 0.08;

/**
 * Opens a pane where it is expected: where the first of the `usual` layouts to have it puts it,
 * or else after the open pane that comes before it in `order`.
 */
export function opened(
  layout: Layout,
  pane: PaneId,
  usual: readonly Layout[],
  order: readonly PaneId[],
): Layout {
  const open = panesOf(layout);
  const home = usual.flat().find((column) => panesOf([column]).includes(pane));
  const mates = home ? panesOf([home]) : [];
  const mate = mates.find((other) => open.includes(other));

  if (mate) {
    const side = mates.indexOf(pane) < mates.indexOf(mate) ? "above" : "below";

    return placed(layout, pane, side, mate);
  }

  const earlier = order.slice(0, order.indexOf(pane)).findLast((other) => open.includes(other));
  if (!earlier) return [columnOf(pane, layout[0]?.size), ...layout];

  const hasRoomBelow = !home && locate(layout, earlier).mates.length === 1;
  const side = hasRoomBelow || layout.length >= MOST_COLUMNS ? "below" : "right";

  return placed(layout, pane, side, earlier);
}

/**
 * Moves a pane one step. Up and down it passes its neighbour. Sideways it first leaves its column
 * for one of its own, and then joins the next. So every layout can be reached.
 */
export function stepped(layout: Layout, pane: PaneId, side: Side): Layout {
  const { column, mates } = locate(layout, pane);
  const step = side === "left" || side === "above" ? -1 : 1;

  if (side === "above" || side === "below") {
    const passed = mates[mates.indexOf(pane) + step];

    return passed ? placed(layout, pane, side, passed) : layout;
  }

  const mate = mates.find((other) => other !== pane);
  if (mate) return placed(layout, pane, side, mate);

  const joined = layout[column + step]?.places.at(-1);

  return joined ? placed(layout, pane, "below", joined.pane) : layout;
}

/** Moves the boundary before `parts[index]` to a fraction of the whole. Sizes become percentages. */
export function resized<Part extends Sized>(
  parts: readonly Part[],
  index: number,
  wanted: number,
): Part[] {
  const edges = [...spread(parts).map(({ start }) => start), 1];
  const [from = 0, , to = 1] = edges.slice(index - 1);
  const margin = Math.min(SMALLEST_SHARE, (to - from) / 2);

  edges[index] = Math.min(Math.max(wanted, from + margin), to - margin);

  return parts.map((part, at) => {
    const [start = 0, end = 1] = edges.slice(at);

    return { ...part, size: Math.round(1000 * (end - start)) / 10 };
  });
}

/** The index of a pane's column, and all the panes in it. */
export function locate(layout: Layout, pane: PaneId): { column: number; mates: PaneId[] } {
  const column = layout.findIndex(({ places }) => places.some((place) => place.pane === pane));

  return { column, mates: panesOf(layout.slice(column, column + 1)) };
}
