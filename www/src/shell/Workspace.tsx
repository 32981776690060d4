import "./workspace.css";

import type { JSX } from "preact";
import { PANES } from "../panes/registry";
import { Notice } from "../parts/Notice";
import { Tabs } from "../parts/Tabs";
import { layout, onlyPane, openPane, openPanes } from "../state/panes";
import { word } from "../wording";
import { boxesOf, styleOf, WHOLE } from "./boxes";
import { Dividers } from "./Dividers";
import { drag, lastMove } from "./moving";
import { PaneFrame } from "./PaneFrame";

/** The panes. They are siblings in a fixed order, so one that moves keeps its state and focus. */
export function Workspace(): JSX.Element {
  const only = onlyPane.value;
  const boxes = only ? new Map([[only, WHOLE]]) : boxesOf(layout.value);

  // The editor stays even when it is out of sight, or its undo history would be lost.
  const mounted = PANES.filter(({ id }) => boxes.has(id) || id === "source");

  return (
    <main>
      {only && (
        <Tabs
          label={word("layout-tabs")}
          ids={openPanes.value}
          selected={only}
          titleOf={(pane) => word(`pane-${pane}`)}
          onSelect={openPane}
        />
      )}

      <div class="workspace">
        {mounted.map((pane) => (
          <PaneFrame key={pane.id} pane={pane} box={boxes.get(pane.id)} />
        ))}
        {boxes.size === 0 && <Notice message="layout-empty" />}
        {!only && <Dividers />}
        <DropPreview />
      </div>

      <p class="unseen" aria-live="polite">
        {lastMove}
      </p>
    </main>
  );
}

/** Where the dragged pane would land. */
function DropPreview(): JSX.Element | null {
  if (!drag.value?.dropped) return null;

  const { pane, dropped } = drag.value;

  return (
    <div class="drop-preview" data-pane={pane} style={styleOf(boxesOf(dropped).get(pane) ?? WHOLE)}>
      {word(`pane-${pane}`)}
    </div>
  );
}
