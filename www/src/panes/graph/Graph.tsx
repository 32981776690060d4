import "./graph.css";

import { Braces } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { IconButton } from "../../parts/IconButton";
import { word } from "../../wording";
import { ListingView } from "../listing/ListingView";
import { Canvas, type CanvasProps } from "./Canvas";
import { MAX_DOT_LINES, useDrawing } from "./layout";

export type { Spot } from "./picture";

export interface GraphProps extends CanvasProps {
  /** As `strata_base::dot` writes it. */
  dot: string;
  /** The code that the blocks hold. It gives them their colours, and a `row` is one of its rows. */
  listing?: Listing | undefined;
  /** What stands in for a graph that is not drawn. By default, the listing. */
  fallback?: ComponentChildren;
}

/** A graph laid out by Graphviz, to be moved about, pointed at and marked. */
export function Graph({ dot, listing, fallback, ...canvas }: GraphProps): JSX.Element {
  const { drawing, isSlow, stop, retry } = useDrawing(dot, listing);
  const [showsDot, setShowsDot] = useState(false);

  const dotToggle = (
    <IconButton
      Icon={Braces}
      label={word("graph-dot")}
      pressed={showsDot}
      onClick={() => setShowsDot(!showsDot)}
    />
  );

  if (showsDot) {
    return (
      <div class="graph">
        <textarea class="graph-dot code" aria-label={word("graph-dot.text")} readOnly value={dot} />
        <div class="graph-buttons">{dotToggle}</div>
        <p class="graph-legend">{word("graph-dot.hint")}</p>
      </div>
    );
  }

  return (
    <div class="graph">
      {isSlow && <Remark text={word("graph-slow")} action={word("graph-stop")} onAction={stop} />}

      {drawing?.kind === "picture" && (
        <Canvas {...canvas} picture={drawing.picture} isCurrent={drawing.dot === dot}>
          {dotToggle}
        </Canvas>
      )}

      {drawing && drawing.kind !== "picture" && (
        <>
          <Remark
            text={word(`graph-${drawing.kind}`, { limit: MAX_DOT_LINES })}
            action={drawing.kind === "too-large" ? undefined : word("graph-retry")}
            onAction={retry}
          >
            {dotToggle}
          </Remark>
          {fallback ??
            (listing && (
              <ListingView
                listing={listing}
                rowClass={canvas.rowClass}
                revealRow={canvas.revealRow}
              />
            ))}
        </>
      )}
    </div>
  );
}

interface RemarkProps {
  text: string;
  action: string | undefined;
  onAction(): void;
  children?: ComponentChildren;
}

function Remark({ text, action, onAction, children }: RemarkProps): JSX.Element {
  return (
    <div class="graph-remark">
      <p role="status">{text}</p>
      {action && (
        <button type="button" class="button small" onClick={onAction}>
          {action}
        </button>
      )}
      {children}
    </div>
  );
}
