/**
 * The one store of what the user has chosen. Everything else on the page is derived from it.
 *
 * Each field is plain data in a signal of its own, so that reading one does not subscribe to the
 * rest, and writing one from anywhere updates the page, the editor included.
 */

import { type Signal, signal } from "@preact/signals";
import type { Language, Options } from "strata/wasm";
import firstProgram from "../examples/collatz.mbt?raw";
import type { DominatorChoice } from "../panes/dominators/choice";
import type { Bookmark } from "../panes/passes/place";
import type { Look } from "../panes/passes/SceneView";
import type { PaneId } from "../panes/registry";
import type { ArrangementId } from "../shell/arrangements";
import type { Layout } from "../shell/layout";

export interface ViewState {
  source: string;
  /** In UTF-16 offsets, like every position on the page. The caret is at `head`. */
  selection: { anchor: number; head: number };
  /** What the program reads. */
  input: string;
  options: Options;
  /** While TIR or assembly is the source, the texts that it was made from, highest first. */
  textsAbove: readonly { language: Language; source: string }[];
  /** What the Compare pane sets beside `options`, and at which layer. */
  baseline: Options;
  comparedLayer: "tir" | "mir" | "asm";
  arrangement: ArrangementId;
  /** The arrangements that the user has changed. */
  layouts: Partial<Record<ArrangementId, Layout>>;
  /** Whether `frontPane` fills the workspace, as it always does on a phone. */
  maximised: boolean;
  frontPane: PaneId;
  /** Whether listings show every function. Diagrams are still of one. */
  wholeProgram: boolean;
  /** The function that the panes show, or `null` for the one under the caret. */
  chosenFunction: string | null;
  /** The source text that stays lit in every pane. */
  pinned: { start: number; end: number } | null;
  /** The layers that are drawn as graphs, and not as text. */
  asGraph: { tir: boolean; mir: boolean };
  /** The block or variable that the Dominators pane explains. */
  dominators: DominatorChoice | null;
  /** The nodes of the AST whose children are hidden, each as the labels that lead to it. */
  collapsed: readonly string[];
  /** Whether the Machine IR is shown after register allocation. */
  showsAllocated: boolean;
  /** Where the Passes pane is on the timeline, and how it shows the code there. */
  step: Bookmark | null;
  stepLook: Look;
  /** The last step that the Registers pane shows as done, or `null` for all of them. */
  allocationStep: number | null;
  inspectorFolded: boolean;
  theme: "system" | "light" | "dark";
}

const firstCaret = firstProgram.indexOf("\n", firstProgram.indexOf("fn "));

const DEFAULT_VIEW: ViewState = {
  source: firstProgram,
  selection: { anchor: firstCaret, head: firstCaret },
  input: "",
  options: { opt: 2 },
  textsAbove: [],
  baseline: { opt: 0 },
  comparedLayer: "asm",
  arrangement: "layers",
  layouts: {},
  maximised: false,
  frontPane: "source",
  wholeProgram: false,
  chosenFunction: null,
  pinned: null,
  asGraph: { tir: true, mir: false },
  dominators: null,
  collapsed: [],
  showsAllocated: false,
  step: null,
  stepLook: "text",
  allocationStep: null,
  inspectorFolded: true,
  theme: "system",
};

type Signals<State> = { readonly [Field in keyof State]: Signal<State[Field]> };

export const view = Object.fromEntries(
  Object.entries(DEFAULT_VIEW).map(([field, value]) => [field, signal(value)]),
) as Signals<ViewState>;
