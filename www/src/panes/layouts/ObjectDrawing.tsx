import { ArrowRight } from "lucide-preact";
import type { JSX } from "preact";
import type { LayoutCell, LayoutObject } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { word } from "../../wording";

const BYTES_IN_A_ROW = 8;

interface Pointers {
  /** The diagrams that a pointer can be followed to. */
  drawn: Set<string>;
  onFollow(target: string): void;
}

/** One object to scale: a row for each word of memory, and a column for each byte. */
export function ObjectDrawing(props: Pointers & { object: LayoutObject }): JSX.Element {
  const { caption, cells, continues } = props.object;

  return (
    <figure class="layout-object">
      <figcaption>
        <Sentence text={caption} />
      </figcaption>

      <ol>
        {cells.map((cell) => (
          <Cell key={cell.offset} {...props} cell={cell} />
        ))}
        {continues && <li class="layout-more">{word("layouts-more")}</li>}
      </ol>
    </figure>
  );
}

function Cell({ cell, drawn, onFollow }: Pointers & { cell: LayoutCell }): JSX.Element {
  const { kind, offset, bytes, name, holds, target } = cell;
  const gridColumn = `${(offset % BYTES_IN_A_ROW) + 1} / span ${bytes}`;
  const arrow = <ArrowRight role="img" aria-label={word("layouts-points-to")} />;

  return (
    <li class="layout-cell" data-kind={kind} data-bytes={bytes} style={{ gridColumn }}>
      <span class="layout-measure">
        <span>+{offset}</span> <span>{word("layouts-bytes", { bytes })}</span>
      </span>

      <span class="layout-field">
        {kind === "padding" ? <i>{word("layouts-padding")}</i> : <b>{name}</b>}{" "}
        {kind === "value" && <span class="style-type">{holds}</span>}
        {kind === "pointer" &&
          (target && drawn.has(target) ? (
            <button type="button" class="link" onClick={() => onFollow(target)}>
              {arrow}
              {holds}
            </button>
          ) : (
            <span>
              {arrow}
              {holds || <i>{word(`layouts-pointer-${name}`)}</i>}
            </span>
          ))}
      </span>
    </li>
  );
}
