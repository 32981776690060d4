import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { word } from "../../wording";
import type { Picture } from "./picture";

const KINDS = ["true", "false", "back", "loop-header", "in-loop"];

/** Explains the kinds of edge and block that this picture has. */
export function Legend({ picture }: { picture: Picture }): JSX.Element {
  const kinds = useMemo(
    () => KINDS.filter((kind) => picture.svg.querySelector(`.${kind}`)),
    [picture],
  );

  return (
    <ul class="graph-legend" aria-label={word("graph-legend")}>
      {kinds.map((kind) => (
        <li key={kind} data-kind={kind} title={word(`graph-legend-${kind}.hint`)}>
          {word(`graph-legend-${kind}`)}
        </li>
      ))}
    </ul>
  );
}
