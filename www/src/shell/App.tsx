import "./shell.css";

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Inspector } from "../panes/inspector/Inspector";
import { Tooltip } from "../parts/tooltip/Tooltip";
import { fault } from "../state/compilation";
import { word } from "../wording";
import { HintBar } from "./HintBar";
import { PipelineStrip } from "./PipelineStrip";
import { ShortcutList } from "./ShortcutList";
import { listenForShortcuts } from "./shortcuts";
import { Toolbar } from "./Toolbar";
import { Workspace } from "./Workspace";

export function App(): JSX.Element {
  useEffect(listenForShortcuts, []);

  return (
    <div class="app">
      <Toolbar />
      <PipelineStrip />
      <Fault />
      <Workspace />
      <Inspector />
      <HintBar />
      <Tooltip />
      <ShortcutList />
    </div>
  );
}

function Fault(): JSX.Element | null {
  if (fault.value === undefined) return null;

  return (
    <div class="fault" role="alert">
      {word("fault")} <code>{fault.value}</code>
    </div>
  );
}
