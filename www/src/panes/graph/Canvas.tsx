import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../parts/IconButton";
import { word } from "../../wording";
import { Camera, ZOOM_STEP } from "./camera";
import { moveCamera, moveCaret } from "./keys";
import { Legend } from "./Legend";
import { type Marks, mark } from "./marks";
import type { Picture, Place, Spot } from "./picture";

export interface CanvasProps extends Marks {
  /** What a screen reader calls the graph. */
  label: string;
  /** When this changes the view starts afresh. Otherwise it stays where the user put it. */
  subject: string;
  /** A row, or else a block, to bring into view. */
  revealRow?: number | undefined;
  revealBlock?: number | undefined;
  /** Whether the keyboard's caret stops at whole blocks, and not at each of their lines. */
  byBlock?: boolean;
  /** The pointer or the keyboard's caret has come to a spot, or left the last one. */
  onPoint?(spot: Spot | undefined): void;
  /** A click or Enter on a spot. A click beside the blocks, or Escape, chooses none. */
  onChoose?(spot: Spot | undefined): void;
}

interface Props extends CanvasProps {
  picture: Picture;
  /** While a newer picture is being laid out, the numbers of rows and blocks are not this one's. */
  isCurrent: boolean;
  /** More buttons. */
  children: ComponentChildren;
}

/** A picture in its frame, with its legend and its buttons. */
export function Canvas(props: Props): JSX.Element {
  const { picture, isCurrent, label, subject, revealRow, revealBlock, byBlock } = props;

  const frame = useRef<HTMLDivElement>(null);
  const [camera] = useState(() => new Camera());
  const pointed = useRef<Place | undefined>(undefined);
  const [caret, setCaret] = useState<Place>();

  useLayoutEffect(() => (frame.current ? camera.attach(frame.current) : undefined), [camera]);

  useLayoutEffect(() => {
    if (isCurrent || !frame.current?.firstChild) camera.show(picture, subject);
  }, [camera, picture, isCurrent, subject]);

  useLayoutEffect(() => {
    if (isCurrent) mark(picture, props, caret);
  });

  useLayoutEffect(() => {
    const place =
      picture.lines.find(({ row }) => row !== undefined && row === revealRow) ??
      picture.blocks.find(({ block }) => block === revealBlock);

    // What is under the pointer must not slide away from it.
    if (place && isCurrent && !pointed.current) camera.reveal(place.box);
  }, [camera, picture, isCurrent, revealRow, revealBlock]);

  function point(place: Place | undefined): void {
    if (place !== pointed.current && isCurrent) props.onPoint?.(place);

    pointed.current = place;
  }

  function choose(place: Place | undefined): void {
    if (isCurrent) props.onChoose?.(place);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;

    const next = moveCaret(event, picture, caret, byBlock);

    if (next) {
      setCaret(next);
      point(next);
      camera.reveal(next.box);
    } else if (event.key === "Enter" || event.key === " ") {
      choose(caret);
    } else if (!moveCamera(event, camera)) {
      if (event.key === "Escape") choose(undefined);
      return;
    }

    event.preventDefault();
  }

  return (
    <>
      <div
        class="graph-frame"
        ref={frame}
        role="application"
        aria-label={label}
        aria-description={word("graph-keys")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it has keys of its own
        tabIndex={0}
        onKeyDown={onKeyDown}
        onPointerMove={({ target }) => point(picture.placeOf(target))}
        onPointerLeave={() => point(undefined)}
        onBlur={() => point(undefined)}
        onClick={({ target }) => choose(picture.placeOf(target))}
      />
      <p class="graph-keys" aria-hidden>
        {word("graph-keys")}
      </p>
      <p class="graph-spoken" aria-live="polite">
        {caret?.element.textContent}
      </p>

      <div class="graph-buttons">
        <IconButton
          Icon={ZoomOut}
          label={word("graph-zoom-out")}
          onClick={() => camera.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          Icon={ZoomIn}
          label={word("graph-zoom-in")}
          onClick={() => camera.zoomBy(ZOOM_STEP)}
        />
        <IconButton Icon={Maximize} label={word("graph-fit")} onClick={() => camera.fit()} />
        {props.children}
      </div>
      <Legend picture={picture} />
    </>
  );
}
