/** Editing a lower layer: its text becomes the source, and the text above is kept. */

import { batch, computed } from "@preact/signals";
import type { Language } from "strata/wasm";
import { compiler, reportFault } from "./compilation";
import { shownFunction } from "./focus";
import { openPane } from "./panes";
import { type ViewState, view } from "./view";

export type LowerLanguage = Exclude<Language, "mbt">;

/** What the source is written in, and what it was made from. */
export interface Depth {
  language: Language;
  textsAbove: ViewState["textsAbove"];
}

export const language = computed((): Language => view.options.value.language ?? "mbt");

export const depth = computed(
  (): Depth => ({ language: language.value, textsAbove: view.textsAbove.value }),
);

export async function editLowerDown(layer: LowerLanguage): Promise<void> {
  const above = { language: language.value, source: view.source.value };
  const textsAbove = [...view.textsAbove.value, above];

  try {
    const copy = await compiler.call((api) => api.copyOf(layer, shownFunction.value));

    // What was typed while the compiler was busy would be lost.
    if (copy && view.source.value === above.source) {
      replaceSource(copy.text, copy.caret, { language: layer, textsAbove });
    }
  } catch (error) {
    reportFault(error);
  }
}

/** Returns to one of the kept texts. */
export function goBackTo(index: number): void {
  const texts = view.textsAbove.value;
  const kept = texts[index];

  if (kept) {
    replaceSource(kept.source, 0, { language: kept.language, textsAbove: texts.slice(0, index) });
  }
}

export function setDepth({ language, textsAbove }: Depth): void {
  view.options.value = { ...view.options.value, language };
  view.textsAbove.value = textsAbove;

  // A range of one text means nothing in another.
  view.pinned.value = null;
}

function replaceSource(source: string, caret: number, wanted: Depth): void {
  batch(() => {
    openPane("source");
    setDepth(wanted);
    view.source.value = source;
    view.selection.value = { anchor: caret, head: caret };
  });
}
