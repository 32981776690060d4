/** A listing that has one node on each row, read as a tree by its indentation. */

import type { Listing } from "strata/wasm";
import { textOfRow } from "./tokens";

const INDENT = 2;
const NO_PARENT = -1;

export class Tree {
  readonly #listing: Listing;
  readonly #parents: Int32Array;
  /** For each row, the row after its last descendant. */
  readonly #ends: Uint32Array;

  constructor(listing: Listing) {
    const rowCount = listing.lineStarts.length - 1;
    const open: number[] = [];

    this.#listing = listing;
    this.#parents = new Int32Array(rowCount);
    this.#ends = new Uint32Array(rowCount).fill(rowCount);

    for (let row = 0; row < rowCount; row++) {
      for (const closed of open.splice(this.depth(row))) this.#ends[closed] = row;

      this.#parents[row] = open.at(-1) ?? NO_PARENT;
      open.push(row);
    }
  }

  depth(row: number): number {
    const { text, lineStarts } = this.#listing;
    const start = lineStarts[row] ?? 0;

    let end = start;
    while (text[end] === " ") end++;

    return (end - start) / INDENT;
  }

  parent(row: number): number | undefined {
    const parent = this.#parents[row];

    return parent === NO_PARENT ? undefined : parent;
  }

  descendants(row: number): number {
    return (this.#ends[row] ?? 0) - row - 1;
  }

  /** Names a node by the labels that lead to it, so that the name outlasts edits elsewhere. */
  path(row: number): string {
    const steps: string[] = [];

    for (let at: number | undefined = row; at !== undefined; at = this.parent(at)) {
      const label = this.#label(at);

      steps.unshift(`${this.#childrenCalled(label, this.parent(at)).indexOf(at)} ${label}`);
    }

    return steps.join("\n");
  }

  find(path: string): number | undefined {
    let row: number | undefined;

    for (const step of path.split("\n")) {
      row = this.#childrenCalled(step.replace(/^\d+ /, ""), row)[Number.parseInt(step, 10)];
      if (row === undefined) break;
    }

    return row;
  }

  /** The rows that show when these are collapsed. */
  rowsWithout(collapsed: ReadonlySet<number>): Uint32Array {
    const rows: number[] = [];

    for (let row = 0; row < this.#ends.length; row++) {
      if (this.#listing.text[this.#listing.lineStarts[row] ?? 0] !== "\n") rows.push(row);
      if (collapsed.has(row)) row += this.descendants(row);
    }

    return Uint32Array.from(rows);
  }

  #label(row: number): string {
    const { start, end } = textOfRow(this.#listing, row);

    return this.#listing.text.slice(start, end);
  }

  #childrenCalled(label: string, parent = NO_PARENT): number[] {
    const end = this.#ends[parent] ?? this.#ends.length;
    const children: number[] = [];

    for (let row = parent + 1; row < end; row += this.descendants(row) + 1) {
      if (this.#label(row) === label) children.push(row);
    }

    return children;
  }
}
