import "./listing.css";

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { piecesBetween } from "../../parts/highlights";
import { useVisibleRows } from "./visible-rows";

/** Draws only the rows in view, so a listing of any length costs the same. */
export function ListingView({ listing }: { listing: Listing }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const rowCount = listing.lineStarts.length - 1;
  const { first, end } = useVisibleRows(scroller, rowCount);

  const rows = Array.from({ length: end - first }, (_, index) => first + index);
  const size = { height: `${rowCount}lh`, minWidth: `${listing.widestLine}ch` };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard needs the focus to scroll it
    <div class="listing code" ref={scroller} tabIndex={0}>
      <div style={{ ...size, paddingTop: `${first}lh` }}>
        {rows.map((row) => (
          <Row key={row} listing={listing} row={row} />
        ))}
      </div>
    </div>
  );
}

function Row({ listing, row }: { listing: Listing; row: number }): JSX.Element {
  const [from = 0, to = 0] = listing.lineStarts.subarray(row);

  return (
    <div class="row">
      {piecesBetween(listing, from, to).map(({ text, className }, index) =>
        className ? (
          <span key={index} class={className}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </div>
  );
}
