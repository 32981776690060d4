/** How values and their homes are written and coloured. */

import type { AllocationOutline, Home } from "strata/wasm";
import { pointAtSource } from "../../state/linking";
import { word } from "../../wording";

/** Hues this far apart stay distinct however many registers there are. */
const GOLDEN_ANGLE = 137.5;

/** `%2`, or `%2 count` if it holds a source variable. */
export function nameOf({ values }: AllocationOutline, value: number): string {
  return `%${value} ${values[value]?.variable ?? ""}`.trim();
}

export function homeText(home: Home): string {
  if (home.kind === "undecided") return "";

  return home.kind === "register" ? home.name : word(`registers-home.${home.kind}`);
}

/** The attributes by which the style sheet colours something after its home. */
export function colourOf(home: Home): { "data-home": string; style: Record<string, number> } {
  const hue = home.kind === "register" ? home.number * GOLDEN_ANGLE : 0;

  return { "data-home": home.kind, style: { "--register-hue": hue } };
}

/** The handlers by which hovering lights a value's source. */
export function pointing(
  { values }: AllocationOutline,
  value: number,
): { onPointerEnter(): void; onPointerLeave(): void } {
  return {
    onPointerEnter: () => pointAtSource(values[value]?.source),
    onPointerLeave: () => pointAtSource(undefined),
  };
}
