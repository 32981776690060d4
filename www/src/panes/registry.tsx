/**
 * Every pane, in the order of the pipeline.
 *
 * To add one, give it a folder here, a row below, and in `messages/` a `pane-ID` with a
 * `.caption`. The workspace and the pipeline strip are drawn from this table.
 */

import type { ComponentType } from "preact";
import type { Layer } from "strata/wasm";
import { GraphPane, GraphTools } from "./graph/GraphPane";
import { ListingPane } from "./listing/ListingPane";
import { OutputPane } from "./output/OutputPane";
import { SourcePane } from "./source/SourcePane";

export type PaneId =
  "source" | "tokens" | "ast" | "hir" | "knf" | "closures" | "tir" | "mir" | "asm" | "output";

/** The columns of the workspace from left to right, each with its share of the width. */
export const COLUMNS = { program: 25, trees: 22, normal: 22, graph: 31, machine: 22 };

export interface Pane {
  id: PaneId;
  Body: ComponentType;
  /** Controls for the pane's title bar. */
  Tools?: ComponentType;
  column: keyof typeof COLUMNS;
  /** Its share of the column's height. */
  height: number;
  /** Whether it shows the compiler's results, and so is out of date while there are errors. */
  compiled: boolean;
}

export const PANES: readonly Pane[] = [
  { id: "source", Body: SourcePane, column: "program", height: 2.3, compiled: false },
  listing("tokens", "trees"),
  listing("ast", "trees"),
  listing("hir", "trees"),
  listing("knf", "normal"),
  listing("closures", "normal"),
  { id: "tir", Body: GraphPane, Tools: GraphTools, column: "graph", height: 1, compiled: true },
  listing("mir", "machine"),
  listing("asm", "machine"),
  { id: "output", Body: OutputPane, column: "program", height: 1, compiled: false },
];

function listing(layer: PaneId & Layer, column: Pane["column"]): Pane {
  const Body: ComponentType = () => <ListingPane layer={layer} />;

  return { id: layer, Body, column, height: 1, compiled: true };
}
