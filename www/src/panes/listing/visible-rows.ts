import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Rows drawn beyond each edge, so that scrolling does not show a gap. */
const SPARE_ROWS = 12;

/** The rows, each one line high, that show in a scrolling element. `end` is not among them. */
export function useVisibleRows(
  scroller: RefObject<HTMLElement | null>,
  rowCount: number,
): { first: number; end: number } {
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;

    const measure = (): void => {
      const rowHeight = Number.parseFloat(getComputedStyle(element).lineHeight);

      setTop(Math.floor(element.scrollTop / rowHeight));
      setHeight(Math.ceil(element.clientHeight / rowHeight));
    };

    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    measure();

    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [scroller]);

  const end = Math.min(top + height + SPARE_ROWS, rowCount);

  return { first: Math.max(end - height - 2 * SPARE_ROWS, 0), end };
}

/** If a row is out of sight, scrolls it to a third of the way down. */
export function reveal(scroller: HTMLElement, row: number): void {
  const { lineHeight, paddingTop } = getComputedStyle(scroller);
  const rowHeight = Number.parseFloat(lineHeight);
  const top = Number.parseFloat(paddingTop) + row * rowHeight;
  const { scrollTop, clientHeight } = scroller;

  if (top < scrollTop || top + rowHeight > scrollTop + clientHeight) {
    scroller.scrollTop = top - clientHeight / 3;
  }
}
