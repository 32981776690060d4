import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Rows drawn beyond each edge, so that scrolling does not show a gap. */
const SPARE_ROWS = 12;

/**
 * The rows, each one line high, to draw in a scrolling element: from `first` up to but not
 * including `end`. Of those, `height` rows from `top` can be seen.
 */
export function useVisibleRows(
  scroller: RefObject<HTMLElement | null>,
  rowCount: number,
): { first: number; end: number; top: number; height: number } {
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

  return { first: Math.max(end - height - 2 * SPARE_ROWS, 0), end, top, height };
}

/** The width of a character of code, as a share of its size. */
const CHARACTER_WIDTH = 0.6;

/** How many characters after a column are brought into view with it. */
const SPARE_COLUMNS = 10;

/** If a place is out of sight, scrolls it to a third of the way down or across. */
export function reveal(scroller: HTMLElement, row: number, column = 0): void {
  const { lineHeight, paddingTop, fontSize } = getComputedStyle(scroller);
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller;

  const rowHeight = Number.parseFloat(lineHeight);
  const top = Number.parseFloat(paddingTop) + row * rowHeight;

  if (top < scrollTop || top + rowHeight > scrollTop + clientHeight) {
    scroller.scrollTop = top - clientHeight / 3;
  }

  const columnWidth = Number.parseFloat(fontSize) * CHARACTER_WIDTH;
  const [left, right] = [column * columnWidth, (column + SPARE_COLUMNS) * columnWidth];

  if (left < scrollLeft || right > scrollLeft + clientWidth) {
    scroller.scrollLeft = right > clientWidth ? left - clientWidth / 3 : 0;
  }
}
