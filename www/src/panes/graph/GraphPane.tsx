import { TextAlignStart } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../../parts/IconButton";
import { Notice } from "../../parts/Notice";
import { type Question, useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import type { Graph } from "../../workers/api/layers";
import { ListingPane } from "../listing/ListingPane";
import { GraphView } from "./GraphView";
import { useDrawing } from "./layout";

const askForGraph: Question<Graph> = (api, name) => api.graph(name);

/** The shown function's TIR, as a control-flow graph or as text. */
export function GraphPane(): JSX.Element {
  return view.graphAsText.value ? <ListingPane layer="tir" /> : <DrawnGraph />;
}

export function GraphTools(): JSX.Element {
  return (
    <IconButton
      Icon={TextAlignStart}
      label={word("graph-as-text")}
      pressed={view.graphAsText.value}
      onClick={() => {
        view.graphAsText.value = !view.graphAsText.value;
      }}
    />
  );
}

function DrawnGraph(): JSX.Element | null {
  const reply = useQuery(askForGraph);
  const drawing = useDrawing(reply?.answer);

  if (reply === null) return <Notice message="pane-empty" />;
  if (drawing === undefined) return null;

  if (drawing.kind === "picture") {
    const label = word("graph-picture", { function: drawing.name });

    return <GraphView key={drawing.name} picture={drawing.picture} label={label} />;
  }

  return (
    <>
      <Notice message={`graph-${drawing.kind}`} />
      <ListingPane layer="tir" />
    </>
  );
}
