import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { AllocationOutline, Bar } from "strata/wasm";
import { piecesBetween } from "../../parts/highlights";
import { pointAtSource } from "../../state/linking";
import { word } from "../../wording";
import type { AllocationMoment } from "../../workers/api/registers";
import { reveal, useVisibleRows } from "../listing/visible-rows";
import { colourOf, homeText, nameOf, pointing } from "./names";

/** The Machine IR, with each live range as a bar beside it. Heights count half rows. */
export function Ranges({ outline, scene }: AllocationMoment): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const rowCount = outline.listing.lineStarts.length - 1;
  const { first, end } = useVisibleRows(scroller, rowCount);

  const line = scene.books.kind === "scan" ? scene.books.line : undefined;
  const current = scene.bars.flatMap((bar) => bar.segments).find((it) => it.isCurrent);
  const focus = line ?? current?.top;

  useLayoutEffect(() => {
    if (scroller.current && focus !== undefined) reveal(scroller.current, focus >> 1);
  }, [focus]);

  const rows = Array.from({ length: end - first }, (_, index) => first + index);
  const isInView = ({ segments }: Bar): boolean =>
    segments.some(({ top, bottom }) => top < 2 * end && bottom > 2 * first);

  const size = {
    height: `${rowCount}lh`,
    "--code-width": `${outline.listing.widestLine + 1}ch`,
    "--lanes": scene.bars.reduce((most, { lane }) => Math.max(most, lane + 1), 0),
  };

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard needs the focus to scroll it
    <figure class="ranges code" ref={scroller} tabIndex={0} aria-label={word("registers-ranges")}>
      <div style={size}>
        {rows.map((row) => (
          <CodeRow key={row} outline={outline} row={row} />
        ))}
        {scene.bars.filter(isInView).map((bar, index) => (
          <RangeBar key={index} outline={outline} bar={bar} />
        ))}
        {line !== undefined && <div class="scan-line" style={{ top: `${line / 2}lh` }} />}
      </div>
    </figure>
  );
}

function CodeRow({ outline, row }: { outline: AllocationOutline; row: number }): JSX.Element {
  const [from = 0, to = 0] = outline.listing.lineStarts.subarray(row);

  return (
    <div
      class="range-row"
      data-call={outline.calls.includes(row)}
      style={{ top: `${row}lh` }}
      onPointerEnter={() => pointAtSource(outline.sources[row])}
      onPointerLeave={() => pointAtSource(undefined)}
    >
      {piecesBetween(outline.listing, from, to).map(({ text, className }, index) => (
        <span key={index} class={className}>
          {text}
        </span>
      ))}
    </div>
  );
}

function RangeBar({ outline, bar }: { outline: AllocationOutline; bar: Bar }): JSX.Element {
  return (
    <div class="range" style={{ "--lane": bar.lane }}>
      {bar.segments.map(({ value, top, bottom, home, isCurrent }, index) => {
        const colour = colourOf(home);
        const place = { top: `${top / 2}lh`, height: `${(bottom - top) / 2}lh` };

        return (
          <div
            key={index}
            class="segment"
            data-current={isCurrent}
            title={`${nameOf(outline, value)} ${homeText(home)}`}
            {...pointing(outline, value)}
            {...colour}
            style={{ ...colour.style, ...place }}
          >
            <span>
              <b>{homeText(home)}</b> {nameOf(outline, value)}
            </span>
          </div>
        );
      })}

      {bar.touches.map(({ height, isWrite }, index) => (
        <i key={index} class="touch" data-write={isWrite} style={{ top: `${height / 2}lh` }} />
      ))}
    </div>
  );
}
