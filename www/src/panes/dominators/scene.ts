/** The marks that the steps so far have left on the graph and the tree. */

import type { DominatorStep } from "strata/wasm";
import { word } from "../../wording";
import type { Marks } from "../graph/marks";

export interface Scene {
  graph: Marks;
  tree: Marks;
  /** The block to keep in view. */
  focus: number | undefined;
}

/** Roles build up over all of `past`. Edges and rows are lit only by the steps in `present`. */
export function sceneOf(past: DominatorStep[], present: DominatorStep[]): Scene {
  const roles = rolesAfter(past);
  const focus = present[0]?.focus;
  const edges = new Set(present.flatMap((step) => step.edges.map(String)));
  const rows = new Set(present.flatMap((step) => [...step.rows]));

  const rolesOf = (block: number): string[] => roles.get(block) ?? [];
  const classes = (block: number): string[] => rolesOf(block).map((role) => `role-${role}`);

  const tree: Marks = {
    blockClass: (block) => [...classes(block), ...(block === focus ? ["in-focus"] : [])].join(" "),
    blockTag: (block) =>
      rolesOf(block)
        .map((role) => word(`dominators-role-${role}`))
        .join(", "),
  };

  const graph: Marks = {
    ...tree,
    edgeClass: (from, to) => (edges.has(String([from, to])) ? "in-focus" : undefined),
    rowClass: (row) => (rows.has(row) ? "in-focus" : undefined),
  };

  return { graph, tree, focus };
}

function rolesAfter(steps: DominatorStep[]): Map<number, string[]> {
  const roles = new Map<number, string[]>();

  for (const [block, role] of steps.flatMap((step) => step.roles)) {
    // A join is in the frontier only until it is known whether it gets a phi.
    const kept = roles.get(block)?.filter((earlier) => earlier !== "frontier") ?? [];

    roles.set(block, [...kept, role]);
  }

  return roles;
}
