/** Turns a layout into rectangles, measured in fractions of the workspace. */

import type { CSSProperties } from "preact";
import type { PaneId } from "../panes/registry";
import { type Layout, spread } from "./layout";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const WHOLE: Box = { left: 0, top: 0, width: 1, height: 1 };

export function boxesOf(layout: Layout): Map<PaneId, Box> {
  const boxes = new Map<PaneId, Box>();

  for (const { part: column, start: left, length: width } of spread(layout)) {
    for (const { part: place, start: top, length: height } of spread(column.places)) {
      boxes.set(place.pane, { left, top, width, height });
    }
  }

  return boxes;
}

/** As insets, which leave an element free to have a margin. */
export function styleOf({ left, top, width, height }: Box): CSSProperties {
  const insets = [top, 1 - left - width, 1 - top - height, left];

  return { inset: insets.map((inset) => `${(100 * inset).toFixed(3)}%`).join(" ") };
}

/** Where in the workspace the pointer is, for an event on anything inside it. */
export function pointOf(event: PointerEvent): { x: number; y: number } {
  const workspace = (event.currentTarget as Element).closest(".workspace");
  const { left, top, width, height } = workspace?.getBoundingClientRect() ?? new DOMRect();

  return { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
}
