/**
 * Named sets of panes with their places, which the page offers as tabs.
 *
 * To add one, give it a row below, and in `messages/` an `arrangement-ID` with a `.hint` that says
 * in one line what to try. Widths and heights are shares, so only their ratios matter.
 */

import type { PaneId } from "../panes/registry";
import type { Column, Layout } from "./layout";

export const ARRANGEMENTS = {
  layers: [
    column(25, { source: 70, output: 30 }),
    column(22, { ast: 50, hir: 50 }),
    column(31, { tir: 100 }),
    column(22, { mir: 50, asm: 50 }),
  ],
  passes: [column(24, { source: 72, output: 28 }), column(76, { passes: 100 })],
  dominators: [column(24, { source: 100 }), column(76, { dominators: 100 })],
  registers: [column(24, { source: 55, asm: 45 }), column(76, { registers: 100 })],
  compare: [column(27, { source: 70, output: 30 }), column(73, { compare: 100 })],
  layouts: [column(32, { source: 100 }), column(68, { layouts: 100 })],
} satisfies Record<string, Layout>;

export type ArrangementId = keyof typeof ARRANGEMENTS;

/** A column of panes from top to bottom, each with its share of the height. */
function column(width: number, heights: Partial<Record<PaneId, number>>): Column {
  const places = Object.entries(heights).map(([pane, size]) => ({ pane: pane as PaneId, size }));

  return { size: width, places };
}
