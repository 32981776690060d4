import "./listing.css";

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { restOn } from "../../parts/tooltip/hover";
import { brightest, useLights } from "../../state/lights";
import { isSame, pointAt, type Shown, type Target, togglePin } from "../../state/linking";
import { word } from "../../wording";
import { type Caret, caretOn, press, tokenAtCaret } from "./caret";
import { useFolding } from "./folding";
import { Row } from "./Row";
import { rowAt, type Token, tokenUnder } from "./tokens";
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

/** Draws only the rows in view, so a listing of any length costs the same. The AST is a tree. */
export function ListingView(props: ListingProps): JSX.Element {
  const { listing, shown, rowClass, gutter, revealRow, onToken } = props;

  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const folding = useFolding(listing, shown?.layer === "ast");
  const { first, end, top, height } = useVisibleRows(scroller, folding.slotCount);

  const lit = useLights(shown, listing);
  const litOffset = lit && !isSame(lit.target.shown, shown) ? brightest(lit) : undefined;

  const [lastCaret, setCaret] = useState<Caret>();
  const isCaretShown = lastCaret && folding.rowIn(folding.slotOf(lastCaret.row)) === lastCaret.row;
  const caret =
    isCaretShown && lastCaret.row < listing.lineStarts.length - 1 ? lastCaret : undefined;
  const caretToken = caret && tokenAtCaret(listing, caret);
  const hovered = useRef<Token | undefined>(undefined);

  function show({ row, column }: Caret): void {
    if (scroller.current) reveal(scroller.current, folding.slotOf(row), column);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new row is a reason to scroll
  useLayoutEffect(() => {
    if (revealRow !== undefined) show({ row: revealRow, column: 0 });
  }, [revealRow]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only new lights or a new size are a reason to scroll
  useLayoutEffect(() => {
    if (litOffset !== undefined) {
      show(caretOn(listing, { row: rowAt(listing, litOffset), start: litOffset }));
    }
  }, [lit, height]);

  function targetOf(token: Token | undefined): Target | undefined {
    return token && { shown, start: token.start, end: token.end };
  }

  function point(token: Token | undefined): void {
    if (shown) pointAt(targetOf(token));

    // A row that the caret has just scrolled to is not drawn until the next frame.
    const box = (): DOMRect | undefined =>
      scroller.current?.querySelector(`[data-start="${token?.start}"]`)?.getBoundingClientRect();

    requestAnimationFrame(() => onToken?.(token, box()));
    restOn(shown && token && { shown, offset: token.start, box });
  }

  function hover(token: Token | undefined): void {
    if (!isSame(token, hovered.current)) point(token);

    hovered.current = token;
  }

  function onClick({ target }: MouseEvent): void {
    const token = tokenUnder(listing, target);

    if (token) setCaret(caretOn(listing, token));

    if (token && (target as Element).closest(".twisty:has(svg), .hidden-nodes")) {
      folding.toggle(token.row);
    } else if (shown && getSelection()?.isCollapsed !== false) {
      togglePin(targetOf(token));
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    if (ctrlKey || metaKey || altKey || target !== scroller.current) return;

    // The first arrow only shows the caret: on what is lit, or else on the top row.
    const start = { row: litOffset ? rowAt(listing, litOffset) : folding.rowIn(top), column: 0 };
    const from = caret ?? { ...start, row: folding.rowIn(folding.slotOf(start.row)) };
    const appears = !caret && key.startsWith("Arrow");
    const next = appears ? from : press(key, from, { listing, folding, rowsInPage: height - 2 });

    if (next) {
      const token = tokenAtCaret(listing, next);

      setCaret(next);
      show(token ? caretOn(listing, token) : next);
      point(token);
    } else if (shown && (key === "Enter" || key === " ")) {
      togglePin(targetOf(caretToken));
    } else {
      return;
    }

    event.preventDefault();
    event.stopPropagation();
  }

  const rows = Array.from({ length: end - first }, (_, index) => folding.rowIn(first + index));
  const size = { height: `${folding.slotCount}lh`, minWidth: `${listing.widestLine}ch` };
  const kind = folding.tree ? "tree" : "listbox";

  const roles = {
    role: kind,
    tabIndex: 0,
    "aria-label": word(`listing-${kind}`),
    "aria-description": word(`listing-${kind}.keys`),
    "aria-activedescendant": caret && rows.includes(caret.row) ? `${id}-${caret.row}` : undefined,
  } as const;

  const events = {
    onClick,
    onKeyDown,
    onPointerMove: ({ target }: PointerEvent) => hover(tokenUnder(listing, target)),
    onPointerLeave: () => hover(undefined),
    onBlur: () => {
      if (caret) onToken?.(undefined);
      restOn(undefined);
    },
  };

  return (
    <div class="listing code" ref={scroller} {...roles} {...events}>
      <div style={{ ...size, paddingTop: `${first}lh` }}>
        {rows.map((row) => (
          <Row
            key={row}
            id={`${id}-${row}`}
            {...{ listing, row, folding }}
            lights={lit}
            caret={row === caret?.row ? caretToken : undefined}
            className={rowClass?.(row)}
            gutter={gutter?.(row)}
          />
        ))}
      </div>
      {lit?.nodes.starts.length === 0 && <p class="nothing-lit">{word("linking-nothing")}</p>}
    </div>
  );
}
