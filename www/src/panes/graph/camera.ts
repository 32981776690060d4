import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Picture } from "./picture";

export const ZOOM_STEP = 1.25;

const MARGIN = 12;

/** Until the user asks, a picture is never made so small that its text cannot be read. */
const SMALLEST_READABLE_SCALE = 0.75;
const LARGEST_FITTED_SCALE = 1.25;

/** Pans and zooms a picture within a frame, and keeps it fitted until the user moves it. */
export class Camera {
  readonly #zoom = zoom<HTMLElement, unknown>()
    .scaleExtent([0.005, 4])
    .clickDistance(4)
    .touchable(true);
  #frame: HTMLElement = document.createElement("div");
  #picture: Picture | undefined;
  #subject: string | undefined;
  #transform = zoomIdentity;

  /** How small the picture may get in order to fit, or `undefined` once the user has moved it. */
  #fitsDownTo: number | undefined;
  /** What was last brought into view, and should stay there when the frame is resized. */
  #revealed: DOMRect | undefined;

  /** Takes charge of a frame, until the function that it returns is called. */
  attach(frame: HTMLElement): () => void {
    const resizing = new ResizeObserver(() => this.#settle());

    this.#zoom.on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
      if (event.sourceEvent) this.#fitsDownTo = undefined;

      this.#transform = event.transform;
      this.#place();
    });

    this.#frame = frame;
    select(frame).call(this.#zoom).on("dblclick.zoom", null);
    resizing.observe(frame);

    return () => resizing.disconnect();
  }

  show(picture: Picture, subject: string): void {
    const { width, height } = picture.svg.viewBox.baseVal;

    picture.svg.setAttribute("width", String(width));
    picture.svg.setAttribute("height", String(height));
    this.#frame.replaceChildren(picture.svg);

    if (subject !== this.#subject) this.#fitsDownTo = SMALLEST_READABLE_SCALE * pageScale();

    this.#picture = picture;
    this.#subject = subject;
    this.#revealed = undefined;

    this.#place();
    this.#settle();
  }

  /** Shows the whole picture, however small that makes it. */
  fit(): void {
    this.#fitsDownTo = 0;
    this.#settle();
  }

  zoomBy(factor: number): void {
    this.#fitsDownTo = undefined;
    this.#zoom.scaleBy(select(this.#frame), factor);
  }

  panBy(right: number, down: number): void {
    const { k } = this.#transform;

    this.#fitsDownTo = undefined;
    this.#moveTo(this.#transform.translate(right / k, down / k));
  }

  /** Brings part of the picture to the middle of the frame, unless it is in view already. */
  reveal(box: DOMRect): void {
    const { x, y, k } = this.#transform;
    const [across, down] = this.#axes();

    const left = showing(across, k, x, box.left, box.right);
    const top = showing(down, k, y, box.top, box.bottom);

    this.#revealed = box;
    this.#moveTo(zoomIdentity.translate(left, top).scale(k));
  }

  #settle(): void {
    if (this.#fitsDownTo === undefined || this.#frame.clientWidth === 0) return;

    const [across, down] = this.#axes();
    const entry = this.#picture?.blocks[0]?.box ?? new DOMRect();

    const whole = Math.min(...[across, down].map((it) => (it.frame - 2 * MARGIN) / it.picture));
    const scale = Math.min(Math.max(whole, this.#fitsDownTo), LARGEST_FITTED_SCALE * pageScale());

    const left = centring(across, scale, entry.left, entry.right);
    const top = centring(down, scale, entry.top, entry.bottom);

    this.#moveTo(zoomIdentity.translate(left, top).scale(scale));
    if (this.#revealed) this.reveal(this.#revealed);
  }

  #axes(): [Axis, Axis] {
    const { width = 1, height = 1 } = this.#picture?.svg.viewBox.baseVal ?? {};

    return [
      { frame: this.#frame.clientWidth, picture: width },
      { frame: this.#frame.clientHeight, picture: height },
    ];
  }

  #moveTo(transform: ZoomTransform): void {
    this.#zoom.transform(select(this.#frame), transform);
  }

  #place(): void {
    const { x, y, k } = this.#transform;

    this.#picture?.svg.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
  }
}

/** The lengths of the frame and of the unscaled picture, in one direction. */
interface Axis {
  frame: number;
  picture: number;
}

/** The offset that centres `start..end`, or nearly so if that would leave a gap beside the picture. */
function centring({ frame, picture }: Axis, scale: number, start: number, end: number): number {
  const spare = frame - picture * scale;
  if (spare >= 0) return spare / 2;

  // Of something too long for the frame, the start matters most.
  const wanted = Math.max((frame - (start + end) * scale) / 2, MARGIN - start * scale);

  return Math.min(Math.max(wanted, spare - MARGIN), MARGIN);
}

/** The present offset if it shows `start..end`, and otherwise one that does. */
function showing(axis: Axis, scale: number, offset: number, start: number, end: number): number {
  const isShown = offset + start * scale >= 0 && offset + end * scale <= axis.frame;

  return isShown ? offset : centring(axis, scale, start, end);
}

/** Graphs grow with the page's text. */
function pageScale(): number {
  return Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
}
