import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Lights, Listing } from "strata/wasm";
import { type StyledRange, stylesBetween } from "../../parts/highlights";
import type { Range } from "../../state/linking";
import { word } from "../../wording";
import type { Folding } from "./folding";
import { textOfRow } from "./tokens";

interface Props {
  id: string;
  listing: Listing;
  row: number;
  folding: Folding;
  lights: Lights | undefined;
  /** The token that has the keyboard's caret, if it is on this row. */
  caret: Range | undefined;
  className: string | undefined;
  gutter: ComponentChildren;
}

/** One line of code. Each piece carries its offset, by which the listing knows what is pointed at. */
export function Row(props: Props): JSX.Element {
  const { id, listing, row, folding, lights, caret, className, gutter } = props;

  const { start, end } = textOfRow(listing, row);
  const layers = lights
    ? [listing.highlights, lights.nodes, lights.mentions]
    : [listing.highlights];
  const ranges = layers.flatMap((layer) => [...stylesBetween(layer, start, end)]);

  if (caret) ranges.push({ start: caret.start, end: caret.end, className: "caret" });

  const depth = folding.tree?.depth(row);
  const isExpanded = folding.isExpanded(row);

  const roles = {
    role: depth === undefined ? "option" : "treeitem",
    "aria-selected": caret !== undefined,
    "aria-level": depth === undefined ? undefined : depth + 1,
    "aria-expanded": isExpanded,
  } as const;

  return (
    <div id={id} class={`row ${className ?? ""}`} data-row={row} {...roles}>
      {gutter}
      {listing.text.slice(listing.lineStarts[row], start)}
      {folding.tree && (
        <span class="twisty" aria-hidden>
          {isExpanded !== undefined && <ChevronRight />}
        </span>
      )}
      {cut({ start, end }, ranges).map((piece) => (
        <span key={piece.start} class={piece.className} data-start={piece.start}>
          {listing.text.slice(piece.start, piece.end)}
        </span>
      ))}
      {isExpanded === false && <Hidden {...props} />}
    </div>
  );
}

/** Stands for the descendants of a collapsed node, and takes the light of any that is exact. */
function Hidden({ listing, row, folding, lights }: Props): JSX.Element {
  const count = folding.tree?.descendants(row) ?? 0;
  const [from = 0, to = 0] = [row + 1, row + 1 + count].map((at) => listing.lineStarts[at]);

  const inside = lights ? [...stylesBetween(lights.nodes, from, to)] : [];
  const own = lights ? [...stylesBetween(lights.nodes, from - 2, from - 1)] : [];
  const light = own[0] ? "style-part" : inside[0]?.className;

  return <span class={`hidden-nodes ${light ?? ""}`}>{word("tree-hidden", { count })}</span>;
}

/** Cuts a range wherever another begins or ends. Each piece has the classes of all that hold it. */
function cut(whole: Range, ranges: StyledRange[]): StyledRange[] {
  const edges = new Set([whole, ...ranges].flatMap(({ start, end }) => [start, end]));
  const sorted = [...edges].sort((one, other) => one - other);
  const pieces = sorted.slice(1).map((end, at) => ({ start: sorted[at] ?? 0, end, className: "" }));
  const indexes = new Map(sorted.map((edge, index) => [edge, index]));

  for (const { start, end, className } of ranges) {
    for (const piece of pieces.slice(indexes.get(start), indexes.get(end))) {
      piece.className = `${piece.className} ${className}`.trimStart();
    }
  }

  return pieces;
}
