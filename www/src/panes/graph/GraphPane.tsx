import { Network, TextAlignStart } from "lucide-preact";
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { EmptyPane } from "../../parts/EmptyPane";
import { IconButton } from "../../parts/IconButton";
import { useListingQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import type { FlowGraph, GraphLayer } from "../../workers/api/graphs";
import { ListingPane } from "../listing/ListingPane";
import type { Pane } from "../registry";
import { Graph } from "./Graph";

/** A pane that shows a layer as a control-flow graph or as text. */
export function graphPane(layer: GraphLayer): Pane {
  return {
    id: layer,
    Body: () =>
      view.asGraph.value[layer] ? <DrawnGraph layer={layer} /> : <ListingPane layer={layer} />,
    Tools: () => <FormSwitch layer={layer} />,
    compiled: true,
  };
}

function FormSwitch({ layer }: { layer: GraphLayer }): JSX.Element {
  const isGraph = view.asGraph.value[layer];

  return (
    <IconButton
      Icon={isGraph ? TextAlignStart : Network}
      label={word(isGraph ? "graph-as-text" : "graph-as-graph")}
      onClick={() => {
        view.asGraph.value = { ...view.asGraph.value, [layer]: !isGraph };
      }}
    />
  );
}

function DrawnGraph({ layer }: { layer: GraphLayer }): JSX.Element | null {
  const reply = useListingQuery<FlowGraph>(
    useCallback((api, name) => api.graph(layer, name ?? undefined), [layer]),
  );

  if (reply === undefined) return null;
  if (reply === null) return <EmptyPane />;

  const name = reply.functionName;

  return (
    <Graph
      {...reply.answer}
      subject={name ?? ""}
      label={name ? word("graph-picture", { function: name }) : word("graph-picture.whole")}
      fallback={<ListingPane layer={layer} />}
    />
  );
}
