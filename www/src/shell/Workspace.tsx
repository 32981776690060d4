import type { JSX } from "preact";
import { COLUMNS, PANES, type Pane } from "../panes/registry";
import { isStale } from "../state/compilation";
import { view } from "../state/view";
import { word } from "../wording";

/** The open panes, each in the column that the registry gives it. */
export function Workspace(): JSX.Element {
  const open = PANES.filter(({ id }) => view.openPanes.value.includes(id));

  return (
    <main class="workspace">
      {Object.entries(COLUMNS).map(([name, width]) => {
        const panes = open.filter(({ column }) => column === name);
        if (panes.length === 0) return null;

        return (
          <div key={name} class="column" style={{ flexGrow: width }}>
            {panes.map((pane) => (
              <PaneFrame key={pane.id} pane={pane} />
            ))}
          </div>
        );
      })}
    </main>
  );
}

function PaneFrame({ pane }: { pane: Pane }): JSX.Element {
  const { id, Body, Tools } = pane;
  const stale = pane.compiled && isStale.value;

  return (
    <section
      class="pane"
      aria-label={word(`pane-${id}`)}
      data-pane={id}
      data-stale={stale}
      style={{ flexGrow: pane.height }}
    >
      <header>
        <h2>{word(`pane-${id}`)}</h2>
        {stale ? (
          <p class="stale" title={word("pane-stale.hint")}>
            {word("pane-stale")}
          </p>
        ) : (
          <p>{word(`pane-${id}.caption`)}</p>
        )}
        {Tools && <Tools />}
      </header>

      <div class="pane-body">
        <Body />
      </div>
    </section>
  );
}
