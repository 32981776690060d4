import type { Highlights, Listing } from "strata/wasm";

export interface StyledRange {
  start: number;
  end: number;
  /** The class that `styles/code.css` colours it by. */
  className: string;
}

/** The styled ranges that overlap `from..to`, cut to fit it. */
export function* stylesBetween(all: Highlights, from: number, to: number): Generator<StyledRange> {
  for (let index = firstAbove(all.ends, from); index < all.starts.length; index++) {
    const start = all.starts[index] ?? to;
    if (start >= to) return;

    yield {
      start: Math.max(start, from),
      end: Math.min(all.ends[index] ?? to, to),
      className: `style-${all.styleNames[all.styles[index] ?? 0]}`,
    };
  }
}

export interface Piece {
  text: string;
  className?: string;
}

/** Part of a listing's text, cut wherever its style changes. */
export function piecesBetween({ text, highlights }: Listing, from: number, to: number): Piece[] {
  const pieces: Piece[] = [];
  let position = from;

  for (const { start, end, className } of stylesBetween(highlights, from, to)) {
    pieces.push({ text: text.slice(position, start) }, { text: text.slice(start, end), className });
    position = end;
  }

  return [...pieces, { text: text.slice(position, to) }];
}

export function firstAbove(sorted: Uint32Array, limit: number): number {
  let [low, high] = [0, sorted.length];

  while (low < high) {
    const middle = (low + high) >>> 1;

    if ((sorted[middle] ?? 0) > limit) high = middle;
    else low = middle + 1;
  }

  return low;
}
