/** Which instruction or register the pointer or the keyboard's caret has come to rest on. */

import { signal } from "@preact/signals";
import type { Meaning } from "strata/wasm";
import { compiler, reportFault } from "../../state/compilation";
import type { Shown } from "../../state/linking";

/** Long enough that a pointer on its way elsewhere opens nothing. */
const REST_MILLISECONDS = 350;

const EXPLAINED_LAYERS: readonly string[] = ["tir", "mir", "allocated", "asm"];

export interface Hover {
  shown: Shown;
  /** In the listing's text. */
  offset: number;
  /** Where that is on the screen. It is asked for after the rest, when any scrolling is over. */
  box(): DOMRect | undefined;
}

export const explained = signal<{ meaning: Meaning; box: DOMRect } | undefined>();

let current: Hover | undefined;

/** Explains something once the user has rested on it. With nothing, puts the explanation away. */
export function restOn(hover: Hover | undefined): void {
  current = hover;
  explained.value = undefined;

  if (hover && EXPLAINED_LAYERS.includes(hover.shown.layer)) {
    setTimeout(() => explain(hover).catch(reportFault), REST_MILLISECONDS);
  }
}

async function explain(hover: Hover): Promise<void> {
  if (hover !== current) return;

  const meaning = await compiler.call((api) => api.meaning(hover.shown, hover.offset));
  const box = hover.box();

  if (meaning && box && hover === current) explained.value = { meaning, box };
}
