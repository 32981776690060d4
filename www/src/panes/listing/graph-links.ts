/** Links a graph with the other panes. A graph is lit and pointed at by whole rows. */

import type { Listing } from "strata/wasm";
import { stylesBetween } from "../../parts/highlights";
import { type Hover, restOn } from "../../parts/tooltip/hover";
import { brightest, useLights } from "../../state/lights";
import { isSame, pointAt, type Shown, type Target, togglePin } from "../../state/linking";
import type { CanvasProps } from "../graph/Canvas";
import type { Spot } from "../graph/Graph";
import { rowAt, textOfRow, tokensOfRow } from "./tokens";

type GraphLinks = Pick<CanvasProps, "rowClass" | "revealRow" | "onPoint" | "onChoose">;

export function useGraphLinks(shown: Shown, listing: Listing | undefined): GraphLinks {
  const lit = useLights(shown, listing);
  if (!listing) return {};

  const offset = lit && !isSame(lit.target.shown, shown) ? brightest(lit) : undefined;

  // A row begins with the value that it defines, so that is what its uses are shown for.
  const targetOf = (spot: Spot | undefined): Target | undefined => {
    const token = spot?.row === undefined ? undefined : tokensOfRow(listing, spot.row)[0];

    return token && { shown, start: token.start, end: token.end };
  };

  // A row is explained as a whole, so by its operation and never by one of its registers.
  const hoverOf = (spot: Spot | undefined): Hover | undefined => {
    const tokens = spot?.row === undefined ? [] : tokensOfRow(listing, spot.row);
    const offset = tokens.find(({ className }) => className === "style-operation")?.start;

    if (!spot || offset === undefined) return undefined;

    return { shown, offset, box: () => spot.element.getBoundingClientRect() };
  };

  return {
    revealRow: offset === undefined ? undefined : rowAt(listing, offset),
    onPoint(spot) {
      pointAt(targetOf(spot));
      restOn(hoverOf(spot));
    },
    onChoose: (spot) => togglePin(targetOf(spot)),

    rowClass(row) {
      if (!lit) return undefined;

      const { start, end } = textOfRow(listing, row);
      const ranges = [lit.nodes, lit.mentions].flatMap((all) => [
        ...stylesBetween(all, start, end),
      ]);

      return ranges.map(({ className }) => className.replace("style", "row")).join(" ");
    },
  };
}
