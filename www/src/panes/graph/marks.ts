/** What a view adds to a picture. It changes no position, so it needs no new layout. */

import { type Picture, type Place, svgElement } from "./picture";

/** Blocks go by the number in their label. Each class is for the view's own style sheet. */
export interface Marks {
  blockClass?(block: number): string | undefined;
  edgeClass?(from: number, to: number): string | undefined;
  /** For a row of the listing. Its line in the graph is a `g.line`, which has a `rect` to fill. */
  rowClass?(row: number): string | undefined;
  /** A word or two on a block's upper edge. */
  blockTag?(block: number): string | undefined;
}

const TAG = { characterWidth: 6.6, height: 15, padding: 5 };

export function mark(picture: Picture, marks: Marks, caret: Place | undefined): void {
  for (const { element, block } of picture.blocks) setClass(element, marks.blockClass?.(block));
  for (const { element, from, to } of picture.edges) setClass(element, marks.edgeClass?.(from, to));

  for (const { element, row } of picture.lines) {
    setClass(element, row === undefined ? undefined : marks.rowClass?.(row));
  }

  picture.svg.querySelector("[data-caret]")?.removeAttribute("data-caret");
  caret?.element.setAttribute("data-caret", "");

  picture.tags.replaceChildren(...picture.blocks.flatMap((place) => tag(place, marks)));
}

/** The classes that each element came with. */
const ownClasses = new WeakMap<Element, string>();

function setClass(element: Element, added: string | undefined): void {
  const present = element.getAttribute("class") ?? "";
  const own = ownClasses.get(element) ?? present;
  const wanted = added ? `${own} ${added}` : own;

  if (wanted === present) return;

  ownClasses.set(element, own);
  element.setAttribute("class", wanted);
}

function tag({ block, box }: Place, marks: Marks): Element[] {
  const words = marks.blockTag?.(block);
  if (!words) return [];

  const { characterWidth, height, padding } = TAG;
  const width = words.length * characterWidth + 2 * padding;
  const x = box.left + Math.max(box.width - width + padding, (box.width - width) / 2);
  const y = box.top - height / 2 - 3;

  const group = svgElement("g", { class: `tag ${marks.blockClass?.(block) ?? ""}` });
  const text = svgElement("text", { x: x + width / 2, y: y + height / 2 });

  text.textContent = words;
  group.append(svgElement("rect", { x, y, width, height, rx: height / 2 }), text);

  return [group];
}
