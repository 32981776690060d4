import type { JSX, TargetedEvent } from "preact";
import { useMemo } from "preact/hooks";
import type { ComparedSide, Comparison } from "strata/wasm";
import { ListingView } from "../listing/ListingView";

/** Two listings whose rows stand level, and which scroll as one. */
export function SideBySide({ sides }: Comparison): JSX.Element {
  const firstDifference = Math.min(...sides.map((side) => side.differingRows[0] ?? Infinity));
  const revealRow = Number.isFinite(firstDifference) ? firstDifference : undefined;

  return (
    <div class="compare-halves compare-code" onScrollCapture={scrollTogether}>
      <Side side={sides[0]} kind="only-a" sign="−" revealRow={revealRow} />
      <Side side={sides[1]} kind="only-b" sign="+" revealRow={revealRow} />
    </div>
  );
}

interface SideProps {
  side: ComparedSide;
  /** The class of a row that the other side lacks, and what stands before it. */
  kind: string;
  sign: string;
  revealRow: number | undefined;
}

function Side({ side, kind, sign, revealRow }: SideProps): JSX.Element {
  const differing = useMemo(() => new Set(side.differingRows), [side]);
  const blank = useMemo(() => new Set(side.blankRows), [side]);

  return (
    <div>
      <ListingView
        listing={side.listing}
        revealRow={revealRow}
        rowClass={(row) => (differing.has(row) ? kind : blank.has(row) ? "level" : undefined)}
        gutter={(row) => <span class="sign">{differing.has(row) && sign}</span>}
      />
    </div>
  );
}

function scrollTogether({ currentTarget, target }: TargetedEvent<HTMLElement>): void {
  const { scrollTop } = target as HTMLElement;

  for (const listing of currentTarget.querySelectorAll(".listing")) {
    if (listing.scrollTop !== scrollTop) listing.scrollTop = scrollTop;
  }
}
