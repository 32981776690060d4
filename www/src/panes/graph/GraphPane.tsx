import { TextAlignStart } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../../parts/IconButton";
import { Notice } from "../../parts/Notice";
import { type Question, useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import type { FlowGraph } from "../../workers/api/layers";
import { ListingPane } from "../listing/ListingPane";
import { Graph } from "./Graph";

const askForGraph: Question<FlowGraph> = (api, name) => api.graph(name);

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

  if (reply === undefined) return null;
  if (reply === null) return <Notice message="pane-empty" />;

  return (
    <Graph
      {...reply.answer}
      subject={reply.functionName}
      label={word("graph-picture", { function: reply.functionName })}
      fallback={<ListingPane layer="tir" />}
    />
  );
}
