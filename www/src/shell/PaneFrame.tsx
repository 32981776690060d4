import { History, Maximize2, Minimize2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Pane, PaneId } from "../panes/registry";
import { IconButton } from "../parts/IconButton";
import { isStale } from "../state/compilation";
import { language } from "../state/lower-down";
import { closePane, isNarrow, onlyPane, toggleMaximised } from "../state/panes";
import { word } from "../wording";
import { type Box, styleOf, WHOLE } from "./boxes";
import { moveByKey, startDrag } from "./moving";
import { focusNextPane } from "./pane-focus";

/** A pane with its title bar. With no `box` it is out of sight. */
export function PaneFrame({ pane, box }: { pane: Pane; box: Box | undefined }): JSX.Element {
  const { id, Body, Tools } = pane;
  const stale = pane.compiled && isStale.value;

  // The same element each time, so that resizing the frame does not draw its content again.
  const body = useMemo(() => <Body />, [Body]);

  return (
    <section
      class="pane"
      aria-label={word(`pane-${id}`)}
      data-pane={id}
      data-stale={stale}
      hidden={!box}
      tabIndex={-1}
      style={styleOf(box ?? WHOLE)}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: its buttons do the same by keyboard */}
      <header
        onPointerDown={(event) => startDrag(id, event)}
        onDblClick={(event) => maximiseFromBar(id, event)}
      >
        <Title id={id} />
        {stale ? <StaleMark /> : <p>{word(`pane-${id}.caption`, { language: language.value })}</p>}

        <div class="pane-tools">
          {Tools && <Tools />}
          <FrameButtons id={id} />
        </div>
      </header>

      <div class="pane-body">{body}</div>
    </section>
  );
}

function Title({ id }: { id: PaneId }): JSX.Element {
  const pane = word(`pane-${id}`);

  if (onlyPane.value) return <h2>{pane}</h2>;

  return (
    <h2 aria-label={pane}>
      <button
        type="button"
        aria-label={word("layout-move", { pane })}
        title={word("layout-move.hint")}
        onKeyDown={(event) => moveByKey(id, event)}
      >
        {pane}
      </button>
    </h2>
  );
}

function StaleMark(): JSX.Element {
  return (
    <p class="stale" title={word("pane-stale.hint")}>
      <History aria-hidden /> {word("pane-stale")}
    </p>
  );
}

function FrameButtons({ id }: { id: PaneId }): JSX.Element {
  const pane = word(`pane-${id}`);
  const isMaximised = onlyPane.value !== undefined;

  function close(): void {
    focusNextPane(1);
    closePane(id);
  }

  return (
    <div class="frame-buttons">
      {!isNarrow.value && (
        <IconButton
          Icon={isMaximised ? Minimize2 : Maximize2}
          label={word(isMaximised ? "layout-restore" : "layout-maximise", { pane })}
          onClick={() => toggleMaximised(id)}
        />
      )}
      <IconButton Icon={X} label={word("layout-close", { pane })} onClick={close} />
    </div>
  );
}

function maximiseFromBar(id: PaneId, event: MouseEvent): void {
  if (!(event.target as Element).closest(".pane-tools")) toggleMaximised(id);
}
