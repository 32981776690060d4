import "./listing.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { piecesBetween } from "../../parts/highlights";
import { pointAt, type Shown } from "../../state/linking";
import { type Token, tokensOfRow } from "./tokens";
import { reveal, useVisibleRows } from "./visible-rows";

export interface ListingProps {
  listing: Listing;
  /** Which layer of which function this is, if it is to be linked with the other panes. */
  shown?: Shown | undefined;
  rowClass?: ((row: number) => string | undefined) | undefined;
  /** What stands before a row's text. It must be one line high. */
  gutter?: ((row: number) => ComponentChildren) | undefined;
  /** A row to scroll to, whenever it changes. */
  revealRow?: number | undefined;
  /** Told of the token under the pointer or the keyboard's caret, and where it is on the screen. */
  onToken?: ((token: Token | undefined, box?: DOMRect) => void) | undefined;
}

/** Draws only the rows in view, so a listing of any length costs the same. */
export function ListingView(props: ListingProps): JSX.Element {
  const { listing, shown, revealRow, onToken } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const rowCount = listing.lineStarts.length - 1;
  const { first, end } = useVisibleRows(scroller, rowCount);

  useLayoutEffect(() => {
    if (scroller.current && revealRow !== undefined) reveal(scroller.current, revealRow);
  }, [revealRow]);

  function point(token: Token | undefined, box?: DOMRect): void {
    if (shown) pointAt(token && { shown, start: token.start, end: token.end });
    onToken?.(token, box);
  }

  const rows = Array.from({ length: end - first }, (_, index) => first + index);
  const size = { height: `${rowCount}lh`, minWidth: `${listing.widestLine}ch` };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard needs the focus to scroll it
    <div class="listing code" ref={scroller} tabIndex={0} onPointerLeave={() => point(undefined)}>
      <div style={{ ...size, paddingTop: `${first}lh` }}>
        {rows.map((row) => (
          <Row key={row} {...props} row={row} onToken={point} />
        ))}
      </div>
    </div>
  );
}

function Row(props: ListingProps & { row: number }): JSX.Element {
  const { listing, row, rowClass, gutter, onToken } = props;
  const [from = 0, to = 0] = listing.lineStarts.subarray(row);
  const tokens = tokensOfRow(listing, row);

  return (
    <div class={`row ${rowClass?.(row) ?? ""}`}>
      {gutter?.(row)}
      {piecesBetween(listing, from, to).map(({ text, className }, index) =>
        className ? (
          <span
            key={index}
            class={className}
            onPointerEnter={({ currentTarget }) =>
              onToken?.(tokens[index >> 1], currentTarget.getBoundingClientRect())
            }
          >
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </div>
  );
}
