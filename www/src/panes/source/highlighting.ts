/** Colours the text in view by what the compiler's lexer found in it. */

import {
  type Extension,
  RangeSetBuilder,
  StateEffect,
  type TransactionSpec,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Highlights } from "strata/wasm";
import { stylesBetween } from "../../parts/highlights";

const setHighlights = StateEffect.define<Highlights>();

export function showHighlights(highlights: Highlights): TransactionSpec {
  return { effects: setHighlights.of(highlights) };
}

class Highlighter {
  decorations: DecorationSet = Decoration.none;
  /** Absent between an edit and the compiler's answer, when the old colours move with the text. */
  #highlights: Highlights | undefined;

  update(update: ViewUpdate): void {
    const effects = update.transactions.flatMap((transaction) => transaction.effects);
    const fresh = effects.findLast((effect) => effect.is(setHighlights))?.value;

    this.#highlights = fresh ?? (update.docChanged ? undefined : this.#highlights);

    if (!this.#highlights) {
      this.decorations = this.decorations.map(update.changes);
    } else if (fresh || update.viewportChanged) {
      this.decorations = decorate(update.view, this.#highlights);
    }
  }
}

export const highlighting: Extension = ViewPlugin.fromClass(Highlighter, {
  decorations: (highlighter) => highlighter.decorations,
});

function decorate(editor: EditorView, highlights: Highlights): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();

  for (const { from, to } of editor.visibleRanges) {
    for (const { start, end, className } of stylesBetween(highlights, from, to)) {
      builder.add(start, end, Decoration.mark({ class: className }));
    }
  }

  return builder.finish();
}
