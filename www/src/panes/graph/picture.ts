/** Graphviz's SVG as elements, with an index of its blocks, lines and edges. */

import type { Listing } from "strata/wasm";
import { piecesBetween } from "../../parts/highlights";

/** A block, and the row of the listing if the spot is on one of its lines. */
export interface Spot {
  block: number;
  row: number | undefined;
  element: Element;
}

export interface Place extends Spot {
  /** From the picture's top left corner. */
  box: DOMRect;
}

export interface Picture {
  svg: SVGSVGElement;
  /** Both in the order of the listing, so the entry is first. */
  blocks: Place[];
  lines: Place[];
  edges: { element: Element; from: number; to: number }[];
  /** A layer above the rest. */
  tags: Element;
  placeOf(target: EventTarget | null): Place | undefined;
}

/** In Graphviz's points, for its 12-point text. */
const LINE = { height: 15, aboveBaseline: 11.5, inset: 2 };

export function parsePicture(text: string, listing: Listing | undefined): Picture {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("svg");
  const root = svg?.querySelector("g");
  if (!svg || !root) throw new Error("Graphviz gave no picture");

  const edges = [...svg.querySelectorAll(".edge")].map((element) => {
    const ends = element.querySelector("title")?.textContent.split("->") ?? [];
    const [from = 0, to = 0] = ends.map((name) => numbersIn(name)[1]);

    return { element, from, to };
  });

  // Graphviz names each part in a title, which would show as a tooltip.
  for (const title of svg.querySelectorAll("title")) title.remove();

  const { blocks, lines } = findPlaces(root, listing);
  const places = new Map([...blocks, ...lines].map((place) => [place.element, place]));

  const placeOf = (target: EventTarget | null): Place | undefined =>
    places.get((target instanceof Element && target.closest(".line, .block")) || svg);

  return { svg, blocks, lines, edges, tags: svg.appendChild(svgElement("g")), placeOf };
}

export function svgElement(name: string, values: Record<string, string | number> = {}): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);

  for (const [key, value] of Object.entries(values)) element.setAttribute(key, String(value));

  return element;
}

function findPlaces(root: SVGGElement, listing?: Listing): Pick<Picture, "blocks" | "lines"> {
  const [left = 0, top = 0] = numbersIn(root.getAttribute("transform")?.split("translate")[1]);
  const shifted = ({ x, y, width, height }: DOMRect): DOMRect =>
    new DOMRect(x + left, y + top, width, height);

  const code = new Code(listing);
  const blocks: Place[] = [];
  const lines: Place[] = [];

  const elements = [...root.querySelectorAll(".block")];
  elements.sort((one, other) => code.labelRow(one.id) - code.labelRow(other.id));

  for (const element of elements) {
    const [, block = 0] = numbersIn(element.id);
    const outline = boundsOf(element.querySelector("polygon, path"));
    let next = code.labelRow(element.id);

    blocks.push({ element, block, row: undefined, box: shifted(outline) });

    for (const text of element.querySelectorAll("text")) {
      const row = code.colour(text, element.id, next);
      const line = wrapLine(text, outline);

      if (row !== undefined && row >= next) next = row + 1;
      lines.push({ element: line.element, block, row, box: shifted(line.box) });
    }
  }

  // Ids would clash between pictures, and links without a target would be read aloud.
  for (const element of root.querySelectorAll("[id]")) element.removeAttribute("id");
  for (const link of root.querySelectorAll("a")) link.replaceWith(...link.childNodes);

  return { blocks, lines };
}

/** Puts a line of text on a rectangle as wide as its block, which can be lit and pointed at. */
function wrapLine(text: Element, outline: DOMRect): { element: Element; box: DOMRect } {
  const x = outline.x + LINE.inset;
  const y = Number(text.getAttribute("y")) - LINE.aboveBaseline;
  const [width, height] = [outline.width - 2 * LINE.inset, LINE.height];
  const element = svgElement("g", { class: "line" });

  text.replaceWith(element);
  element.append(svgElement("rect", { x, y, width, height }), text);

  return { element, box: new DOMRect(x, y, width, height) };
}

/** Finds the row of a listing that a line of the picture shows. */
class Code {
  readonly #listing: Listing | undefined;
  readonly #rows: string[];
  /** By the name that DOT gives a block, `g0_b3`, or a whole graph, `g0`. */
  readonly #firstRows = new Map<string, number>();

  constructor(listing: Listing | undefined) {
    this.#listing = listing;

    // In a graph, a function's signature has no brace after it.
    this.#rows = listing?.text.split("\n").map((line) => line.replace(/^(fn .*) \{$/, "$1")) ?? [];

    let graph = -1;
    for (const [row, line] of this.#rows.entries()) {
      const label = /^b\d+(?=:)/.exec(line);

      if (line.startsWith("fn ")) this.#firstRows.set(`g${++graph}`, row);
      if (label) this.#firstRows.set(`g${graph}_${label[0]}`, row);
    }
  }

  labelRow(block: string): number {
    return this.#firstRows.get(block) ?? 0;
  }

  /** Gives a line the colours of its row, which is `from` or later, unless it is the signature. */
  colour(element: Element, block: string, from: number): number | undefined {
    const line = element.textContent.replaceAll("\u00a0", " ");
    const row = line.startsWith("fn ")
      ? this.#firstRows.get(block.replace(/_.*/, ""))
      : this.#rows.indexOf(line, from);

    const start = this.#listing?.lineStarts[row ?? -1];
    if (!this.#listing || start === undefined) return undefined;

    const spans = piecesBetween(this.#listing, start, start + line.length).map((piece) => {
      const span = svgElement("tspan", piece.className ? { class: piece.className } : {});

      span.textContent = piece.text;
      return span;
    });

    element.replaceChildren(...spans);
    return row;
  }
}

function boundsOf(outline: Element | null): DOMRect {
  const numbers = numbersIn(outline?.getAttribute("points") ?? outline?.getAttribute("d"));
  const xs = numbers.filter((_, index) => index % 2 === 0);
  const ys = numbers.filter((_, index) => index % 2 === 1);
  const [x, y] = [Math.min(...xs), Math.min(...ys)];

  return new DOMRect(x, y, Math.max(...xs) - x, Math.max(...ys) - y);
}

function numbersIn(text: string | null | undefined): number[] {
  return text?.match(/-?[\d.]+/g)?.map(Number) ?? [];
}
