import type { JSX } from "preact";
import { layout, setLayout } from "../state/panes";
import { word } from "../wording";
import { type Box, pointOf, styleOf } from "./boxes";
import { type Place, spread } from "./layout";
import { resized } from "./rearranging";

/** How far an arrow key moves a divider, as a fraction of the workspace. */
const KEY_STEP = 0.02;

const DIRECTIONS: Record<Props["orientation"], Record<string, number>> = {
  vertical: { ArrowLeft: -1, ArrowRight: 1 },
  horizontal: { ArrowUp: -1, ArrowDown: 1 },
};

/** The gaps between columns and between panes, which resize what is on either side. */
export function Dividers(): JSX.Element {
  const columns = layout.value;

  const dividers = spread(columns).flatMap(({ part: column, start: left, length: width }, index) =>
    spread(column.places).map(({ start: top }, row) => {
      if (row === 0 && index === 0) return null;

      const props: Props =
        row === 0
          ? {
              orientation: "vertical",
              before: columns[index - 1]?.places[0],
              box: { left, top: 0, width: 0, height: 1 },
              onMove: (to) => setLayout(resized(columns, index, to)),
            }
          : {
              orientation: "horizontal",
              before: column.places[row - 1],
              box: { left, top, width, height: 0 },
              onMove: (to) => {
                const places = resized(column.places, row, to);

                setLayout(columns.with(index, { ...column, places }));
              },
            };

      return <Divider key={`${index} ${row}`} {...props} />;
    }),
  );

  return <>{dividers}</>;
}

interface Props {
  orientation: "vertical" | "horizontal";
  /** The pane to its left or above it, by which it is named. */
  before: Place | undefined;
  box: Box;
  onMove(to: number): void;
}

function Divider({ orientation, before, box, onMove }: Props): JSX.Element {
  const isVertical = orientation === "vertical";
  const position = isVertical ? box.left : box.top;

  function followPointer(event: PointerEvent): void {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;

    const { x, y } = pointOf(event);
    onMove(isVertical ? x : y);
  }

  function followKey(event: KeyboardEvent): void {
    const direction = DIRECTIONS[orientation][event.key];
    if (!direction) return;

    event.preventDefault();
    event.stopPropagation();
    onMove(position + direction * KEY_STEP);
  }

  return (
    <hr
      class="divider"
      tabIndex={0}
      aria-label={word(`layout-divider.${orientation}`, { pane: word(`pane-${before?.pane}`) })}
      aria-orientation={orientation}
      aria-valuenow={Math.round(100 * position)}
      style={styleOf(box)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={followPointer}
      onKeyDown={followKey}
    />
  );
}
