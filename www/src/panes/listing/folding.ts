/** Which rows of a listing show, and in which slot, counting from the top, each one stands. */

import { useMemo } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { firstAbove } from "../../parts/highlights";
import { view } from "../../state/view";
import { Tree } from "./tree";

export interface Folding {
  /** Absent for a flat listing, in which every row shows. */
  tree?: Tree;
  slotCount: number;
  rowIn(slot: number): number;
  /** For a hidden row, the slot of the collapsed node that holds it. */
  slotOf(row: number): number;
  /** `undefined` for a row with no children. */
  isExpanded(row: number): boolean | undefined;
  toggle(row: number): void;
}

export function useFolding(listing: Listing, isTree: boolean): Folding {
  const tree = useMemo(() => (isTree ? new Tree(listing) : undefined), [listing, isTree]);
  const paths = tree && view.collapsed.value;

  return useMemo(
    () => (tree && paths ? folded(tree, paths) : flat(listing)),
    [listing, tree, paths],
  );
}

function flat(listing: Listing): Folding {
  return {
    slotCount: listing.lineStarts.length - 1,
    rowIn: (slot) => slot,
    slotOf: (row) => row,
    isExpanded: () => undefined,
    toggle: () => {},
  };
}

function folded(tree: Tree, paths: readonly string[]): Folding {
  const collapsed = new Set(paths.flatMap((path) => tree.find(path) ?? []));
  const rows = tree.rowsWithout(collapsed);

  return {
    tree,
    slotCount: rows.length,
    rowIn: (slot) => rows[slot] ?? 0,
    slotOf: (row) => firstAbove(rows, row) - 1,
    isExpanded: (row) => (tree.descendants(row) > 0 ? !collapsed.has(row) : undefined),

    toggle(row) {
      const path = tree.path(row);

      view.collapsed.value = collapsed.has(row)
        ? paths.filter((other) => other !== path)
        : [...paths, path];
    },
  };
}
