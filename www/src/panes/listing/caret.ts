/** The keyboard's caret in a listing. It moves by row and by token, or in a tree by node. */

import type { Listing } from "strata/wasm";
import type { Folding } from "./folding";
import { type Token, tokenNear, tokensOfRow } from "./tokens";

export interface Caret {
  row: number;
  /** Kept while the caret goes up or down through shorter rows. */
  column: number;
}

export interface Ground {
  listing: Listing;
  folding: Folding;
  rowsInPage: number;
}

export function tokenAtCaret(listing: Listing, { row, column }: Caret): Token | undefined {
  return tokenNear(listing, row, column);
}

export function caretOn(listing: Listing, { row, start }: { row: number; start: number }): Caret {
  return { row, column: start - (listing.lineStarts[row] ?? 0) };
}

/** Where a key takes the caret, if it is one of the caret's. In a tree it may fold a node instead. */
export function press(key: string, caret: Caret, ground: Ground): Caret | undefined {
  const { folding, rowsInPage } = ground;

  const down = (slots: number): Caret => {
    const slot = Math.max(Math.min(folding.slotOf(caret.row) + slots, folding.slotCount - 1), 0);

    return { row: folding.rowIn(slot), column: folding.tree ? 0 : caret.column };
  };

  switch (key) {
    case "ArrowUp":
      return down(-1);
    case "ArrowDown":
      return down(1);
    case "PageUp":
      return down(-rowsInPage);
    case "PageDown":
      return down(rowsInPage);
    case "Home":
      return { ...down(-Infinity), column: 0 };
    case "End":
      return { ...down(Infinity), column: 0 };
    case "ArrowLeft":
      return folding.tree ? outwards(caret, folding) : sideways(-1, caret, ground);
    case "ArrowRight":
      return folding.tree ? inwards(caret, folding) : sideways(1, caret, ground);
    default:
      return undefined;
  }
}

function sideways(step: 1 | -1, caret: Caret, { listing, folding }: Ground): Caret {
  const tokens = tokensOfRow(listing, caret.row);
  const here = tokenAtCaret(listing, caret);
  const nextRow = caret.row + step;

  const beside = tokens[tokens.findIndex(({ start }) => start === here?.start) + step];
  if (beside) return caretOn(listing, beside);
  if (nextRow < 0 || nextRow >= folding.slotCount) return caret;

  const wrapped = tokensOfRow(listing, nextRow).at(step > 0 ? 0 : -1);

  return wrapped ? caretOn(listing, wrapped) : caret;
}

function outwards({ row }: Caret, folding: Folding): Caret {
  if (!folding.isExpanded(row)) return { row: folding.tree?.parent(row) ?? row, column: 0 };

  folding.toggle(row);
  return { row, column: 0 };
}

function inwards({ row }: Caret, folding: Folding): Caret {
  const isExpanded = folding.isExpanded(row);

  if (isExpanded === false) folding.toggle(row);

  return { row: isExpanded ? row + 1 : row, column: 0 };
}
