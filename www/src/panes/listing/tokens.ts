/** The words of a listing: what the pointer can be over, and where the keyboard's caret stops. */

import type { Listing } from "strata/wasm";
import { firstAbove, stylesBetween } from "../../parts/highlights";
import type { Range } from "../../state/linking";

export interface Token extends Range {
  row: number;
  text: string;
  /** As in `styles/code.css`, such as `style-register`. Punctuation has none. */
  className: string | undefined;
}

/** A row's text, less its indentation and its line break. */
export function textOfRow({ text, lineStarts }: Listing, row: number): Range {
  const [from = 0, to = from] = lineStarts.subarray(row);
  const line = text.slice(from, to).trimEnd();

  return { start: from + line.length - line.trimStart().length, end: from + line.length };
}

/** The styled words of a row. If it has none, its whole text is one token. */
export function tokensOfRow(listing: Listing, row: number): Token[] {
  const whole = textOfRow(listing, row);
  const words = [...stylesBetween(listing.highlights, whole.start, whole.end)];

  return (words.length > 0 ? words : [{ ...whole, className: undefined }]).map((word) => ({
    ...word,
    row,
    text: listing.text.slice(word.start, word.end),
  }));
}

/** The token of a row that is at a column, or else the nearest. */
export function tokenNear(listing: Listing, row: number, column: number): Token | undefined {
  const offset = (listing.lineStarts[row] ?? 0) + column;
  const distance = ({ start, end }: Range): number => Math.max(start - offset, offset - end + 1, 0);

  return tokensOfRow(listing, row).toSorted((one, other) => distance(one) - distance(other))[0];
}

export function rowAt({ lineStarts }: Listing, offset: number): number {
  return firstAbove(lineStarts, offset) - 1;
}

/** The token that an element of a drawn row shows. Beside the text, it is the row's first. */
export function tokenUnder(listing: Listing, target: EventTarget | null): Token | undefined {
  const element = target instanceof Element ? target : undefined;
  const drawnRow = element?.closest<HTMLElement>("[data-row]")?.dataset.row;
  if (drawnRow === undefined) return undefined;

  const row = Number(drawnRow);
  const offset = element?.closest<HTMLElement>("[data-start]")?.dataset.start ?? 0;

  return tokenNear(listing, row, Number(offset) - (listing.lineStarts[row] ?? 0));
}
