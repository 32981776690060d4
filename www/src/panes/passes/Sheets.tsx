/** The code of a scene: as two listings, or as one graph that holds both sides. */

import type { JSX, TargetedEvent } from "preact";
import { useMemo } from "preact/hooks";
import type { Scene, Sheet } from "strata/wasm";
import { pointAtSource } from "../../state/linking";
import { view } from "../../state/view";
import { word } from "../../wording";
import { Graph } from "../graph/Graph";
import { ListingView } from "../listing/ListingView";
import { rangeAt } from "./place";

interface Props {
  scene: Scene;
  onLeave(): void;
}

export function SideBySide({ scene, onLeave }: Props): JSX.Element {
  const { sheets, layers, sharesIds } = scene;

  // Level sides scroll as one, so both go to the same row.
  const subject = sheets.findLast(({ subjects }) => subjects.length > 0) ?? sheets[0];

  function keepLevel({ target, currentTarget }: TargetedEvent<HTMLElement>): void {
    if (!sharesIds || !(target instanceof Element)) return;

    for (const listing of currentTarget.querySelectorAll(".listing")) {
      if (listing.scrollTop !== target.scrollTop) listing.scrollTop = target.scrollTop;
    }
  }

  return (
    <div class="passes-sides" onScrollCapture={keepLevel}>
      {sheets.map((sheet, side) => (
        <figure key={side} data-pane={layers[side]}>
          <figcaption>
            <strong>{word(side === 0 ? "passes-before" : "passes-after")}</strong>{" "}
            {word(`pane-${layers[side]}`)}
          </figcaption>

          <ListingView
            listing={sheet.listing}
            rowClass={(row) => classOf(sheet, row)}
            revealRow={(sharesIds ? subject : sheet)?.focus}
            onToken={(token) => pointAtRow(sheet, token?.row, onLeave)}
          />
        </figure>
      ))}
    </div>
  );
}

export function MergedGraphView(props: Props & { functionName: string }): JSX.Element | null {
  const { scene, functionName, onLeave } = props;
  const { graph, layers } = scene;
  const [sheet] = scene.sheets;
  const changes = useMemo(() => new Map(graph?.changes), [graph]);

  if (!graph || !sheet) return null;

  const rowClass = (row: number): string => classOf(sheet, row);

  function blockTag(block: number): string | undefined {
    const change = changes.get(`${block}`);

    return change && word(`passes-${change}`);
  }

  return (
    <div class="passes-graph" data-pane={layers[1]} data-look={view.stepLook.value}>
      <Graph
        dot={graph.dot}
        listing={sheet.listing}
        label={word("passes-graph", { function: functionName })}
        subject={`${functionName} ${layers[1]}`}
        rowClass={rowClass}
        blockClass={(block) => changes.get(`${block}`)}
        edgeClass={(from, to) => changes.get(`${from} ${to}`)}
        blockTag={blockTag}
        revealRow={sheet.focus}
        onPoint={(spot) => pointAtRow(sheet, spot?.row, onLeave)}
        fallback={
          <ListingView listing={sheet.listing} rowClass={rowClass} revealRow={sheet.focus} />
        }
      />
    </div>
  );
}

function classOf({ changes, changeNames, subjects }: Sheet, row: number): string {
  return `${changeNames[changes[row] ?? 0]} ${subjects.includes(row) ? "subject" : ""}`;
}

function pointAtRow(sheet: Sheet, row: number | undefined, onLeave: () => void): void {
  if (row === undefined) onLeave();
  else pointAtSource(rangeAt(sheet.places, row));
}
