import type { CSSProperties, JSX } from "preact";
import { PANES, type Pane } from "../panes/registry";
import { isStale } from "../state/compilation";
import { layout } from "../state/panes";
import { word } from "../wording";
import { spread } from "./layout";

/** The open panes. They are siblings in a fixed order, so one that moves keeps its state. */
export function Workspace(): JSX.Element {
  const boxes = new Map(
    spread(layout.value).flatMap((across) =>
      spread(across.part.places).map((down) => [
        down.part.pane,
        {
          left: `${100 * across.start}%`,
          right: `${100 * (1 - across.start - across.length)}%`,
          top: `${100 * down.start}%`,
          bottom: `${100 * (1 - down.start - down.length)}%`,
        },
      ]),
    ),
  );

  return (
    <main class="workspace">
      {PANES.filter(({ id }) => boxes.has(id)).map((pane) => (
        <PaneFrame key={pane.id} pane={pane} box={boxes.get(pane.id)} />
      ))}
    </main>
  );
}

function PaneFrame({ pane, box }: { pane: Pane; box?: CSSProperties }): JSX.Element {
  const { id, Body, Tools } = pane;
  const stale = pane.compiled && isStale.value;

  return (
    <section
      class="pane"
      aria-label={word(`pane-${id}`)}
      data-pane={id}
      data-stale={stale}
      style={box}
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
