/**
 * Where the panes are: columns from left to right, each with panes from top to bottom.
 *
 * A layout is plain data, and each function here gives a new one. No column is ever empty.
 */

import type { PaneId } from "../panes/registry";

export type Layout = readonly Column[];

/** Something that takes a share of its parent's length. Only the ratios of sizes matter. */
export interface Sized {
  size: number;
}

export interface Column extends Sized {
  places: readonly Place[];
}

export interface Place extends Sized {
  pane: PaneId;
}

export type Side = "left" | "right" | "above" | "below";

export function panesOf(layout: Layout): PaneId[] {
  return layout.flatMap(({ places }) => places.map(({ pane }) => pane));
}

export function without(layout: Layout, pane: PaneId): Layout {
  return layout
    .map((column) => ({ ...column, places: column.places.filter((place) => place.pane !== pane) }))
    .filter(({ places }) => places.length > 0);
}

/** Puts a pane next to another: in its column, or in a new column beside that. */
export function placed(layout: Layout, pane: PaneId, side: Side, neighbour: PaneId): Layout {
  const rest = without(layout, pane);

  return rest.flatMap((column) => {
    const row = column.places.findIndex((place) => place.pane === neighbour);
    if (row < 0) return [column];

    if (side === "left") return [columnOf(pane, averageSize(rest)), column];
    if (side === "right") return [column, columnOf(pane, averageSize(rest))];

    const place = { pane, size: averageSize(column.places) };
    const places = column.places.toSpliced(side === "above" ? row : row + 1, 0, place);

    return [{ ...column, places }];
  });
}

export function columnOf(pane: PaneId, size = 100): Column {
  return { size, places: [{ pane, size: 100 }] };
}

export function totalSize(parts: readonly Sized[]): number {
  return parts.reduce((sum, { size }) => sum + size, 0);
}

function averageSize(parts: readonly Sized[]): number {
  return Math.round(totalSize(parts) / parts.length);
}

/** Each part with its start and length, as fractions of the whole. */
export function spread<Part extends Sized>(
  parts: readonly Part[],
): { part: Part; start: number; length: number }[] {
  const total = totalSize(parts);

  return parts.map((part, index) => ({
    part,
    start: totalSize(parts.slice(0, index)) / total,
    length: part.size / total,
  }));
}
