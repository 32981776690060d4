import type { Listing } from "strata/wasm";
import { piecesBetween } from "../../parts/highlights";

const SVG = "http://www.w3.org/2000/svg";

/** Graphviz's SVG as elements, with its code in the colours that the same lines have as text. */
export function parsePicture(svg: string, listing: Listing): SVGSVGElement {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("Graphviz gave no picture");

  // Graphviz names each part in a title, which would show as a tooltip.
  for (const title of picture.querySelectorAll("title")) title.remove();

  const starts = startsByLine(listing);

  for (const element of picture.querySelectorAll(".block text")) {
    const line = element.textContent.replaceAll("\u00a0", " ");
    const start = starts.get(line);

    if (start !== undefined)
      element.replaceChildren(...colour(listing, start, start + line.length));
  }

  return picture;
}

function startsByLine({ text, lineStarts }: Listing): Map<string, number> {
  // In a graph, a function's signature has no brace after it.
  const lines = text.split("\n").map((line) => line.replace(/ \{$/, ""));

  return new Map(lines.map((line, row) => [line, lineStarts[row] ?? 0]));
}

function colour(listing: Listing, from: number, to: number): Element[] {
  return piecesBetween(listing, from, to).map(({ text, className }) => {
    const span = document.createElementNS(SVG, "tspan");

    if (className) span.classList.add(className);
    span.textContent = text;

    return span;
  });
}
