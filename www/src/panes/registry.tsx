/**
 * Every pane. The layers come in the order of the pipeline.
 *
 * To add one, give it a folder here, a row below, and in `messages/` a `pane-ID` with a
 * `.caption`. `shell/arrangements.ts` says where it goes.
 */

import type { ComponentType } from "preact";
import type { Layer } from "strata/wasm";
import { EditButton } from "../parts/EditButton";
import type { LowerLanguage } from "../state/lower-down";
import { ComparePane, CompareTools } from "./compare/ComparePane";
import { DominatorsPane } from "./dominators/DominatorsPane";
import { graphPane } from "./graph/GraphPane";
import { LayoutsPane } from "./layouts/LayoutsPane";
import { ListingPane } from "./listing/ListingPane";
import { OutputPane } from "./output/OutputPane";
import { PassesPane } from "./passes/PassesPane";
import { RegistersPane } from "./registers/RegistersPane";
import { SourcePane } from "./source/SourcePane";

export type PaneId =
  | "source"
  | "tokens"
  | "ast"
  | "hir"
  | "knf"
  | "closures"
  | "tir"
  | "mir"
  | "asm"
  | "c"
  | "llvm"
  | "output"
  | "compare"
  | "passes"
  | "layouts"
  | "registers"
  | "dominators";

export interface Pane {
  id: PaneId;
  Body: ComponentType;
  /** Controls for the pane's title bar. */
  Tools?: ComponentType;
  /** Whether it shows the compiler's results, and so is out of date while there are errors. */
  compiled: boolean;
}

export const PANES: readonly Pane[] = [
  { id: "source", Body: SourcePane, compiled: false },
  listing("tokens"),
  listing("ast"),
  listing("hir"),
  listing("knf"),
  listing("closures"),
  editable("tir", graphPane("tir")),
  graphPane("mir"),
  editable("asm", listing("asm")),
  listing("c"),
  listing("llvm"),
  { id: "output", Body: OutputPane, compiled: false },
  { id: "dominators", Body: DominatorsPane, compiled: true },
  { id: "compare", Body: ComparePane, Tools: CompareTools, compiled: true },
  { id: "passes", Body: PassesPane, compiled: true },
  { id: "registers", Body: RegistersPane, compiled: true },
  { id: "layouts", Body: LayoutsPane, compiled: true },
];

function listing(layer: PaneId & Layer): Pane {
  const Body: ComponentType = () => <ListingPane layer={layer} />;

  return { id: layer, Body, compiled: true };
}

/** Adds the button that makes a pane's layer the source. */
function editable(layer: LowerLanguage, pane: Pane): Pane {
  const Tools: ComponentType = () => (
    <>
      <EditButton layer={layer} />
      {pane.Tools && <pane.Tools />}
    </>
  );

  return { ...pane, Tools };
}
