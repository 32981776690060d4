import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";

const MARGIN = 8;

/** Until the user asks, a picture is never made so small that its text cannot be read. */
const SMALLEST_READABLE_SCALE = 0.7;
const LARGEST_FITTED_SCALE = 1.1;

/** Pans and zooms a picture within a frame, and keeps it fitted until the user moves it. */
export class Camera {
  readonly #frame: HTMLElement;
  readonly #zoom = zoom<HTMLElement, unknown>().scaleExtent([0.02, 4]);
  readonly #resizing = new ResizeObserver(() => this.#settle());
  #picture: SVGSVGElement | undefined;
  #transform = zoomIdentity;
  #movedByUser = false;

  constructor(frame: HTMLElement) {
    this.#frame = frame;

    this.#zoom.on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
      this.#movedByUser ||= Boolean(event.sourceEvent);
      this.#transform = event.transform;
      this.#place();
    });

    select(frame).call(this.#zoom);
    this.#resizing.observe(frame);
  }

  show(picture: SVGSVGElement): void {
    const { width, height } = picture.viewBox.baseVal;

    picture.setAttribute("width", String(width));
    picture.setAttribute("height", String(height));

    this.#frame.replaceChildren(picture);
    this.#picture = picture;
    this.#place();
    this.#settle();
  }

  /** Shows the whole picture, however small that makes it. */
  fit(): void {
    this.#movedByUser = false;
    this.#fitDownTo(0);
  }

  dispose(): void {
    this.#resizing.disconnect();
  }

  #settle(): void {
    if (!this.#movedByUser) this.#fitDownTo(SMALLEST_READABLE_SCALE);
  }

  #fitDownTo(smallest: number): void {
    if (!this.#picture) return;

    const { width, height } = this.#picture.viewBox.baseVal;
    const { clientWidth, clientHeight } = this.#frame;

    const whole = Math.min(
      (clientWidth - 2 * MARGIN) / width,
      (clientHeight - 2 * MARGIN) / height,
    );
    const scale = Math.min(Math.max(whole, smallest), LARGEST_FITTED_SCALE);
    const left = (clientWidth - width * scale) / 2;
    const top = Math.max((clientHeight - height * scale) / 2, MARGIN);
    const fitted = zoomIdentity.translate(left, top).scale(scale);

    select(this.#frame).call(this.#zoom.transform, fitted);
  }

  #place(): void {
    const { x, y, k } = this.#transform;

    this.#picture?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${k})`);
  }
}
