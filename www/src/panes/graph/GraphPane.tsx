import { Network, TextAlignStart } from "lucide-preact";
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import { EmptyPane } from "../../parts/EmptyPane";
import { IconButton } from "../../parts/IconButton";
import { useListingQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import type { FlowGraph, GraphLayer } from "../../workers/api/graphs";
import { AllocationSwitch } from "../listing/AllocationSwitch";
import { useGraphLinks } from "../listing/graph-links";
import { ListingPane } from "../listing/ListingPane";
import type { Pane } from "../registry";
import { Graph } from "./Graph";

type GraphPaneId = "tir" | "mir";

/** A pane that shows a layer as a control-flow graph or as text. */
export function graphPane(id: GraphPaneId): Pane {
  return {
    id,
    Body: () => <Code id={id} />,
    Tools: () => <FormSwitch layer={id} />,
    compiled: true,
  };
}

function Code({ id }: { id: GraphPaneId }): JSX.Element {
  const layer = id === "mir" && view.showsAllocated.value ? "allocated" : id;
  const Form = view.asGraph.value[id] ? DrawnGraph : ListingPane;

  return (
    <>
      <Form key={layer} layer={layer} />
      {id === "mir" && <AllocationSwitch />}
    </>
  );
}

function FormSwitch({ layer }: { layer: GraphPaneId }): JSX.Element {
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
  const functionName = reply?.functionName ?? undefined;
  const links = useGraphLinks({ layer, functionName }, reply?.answer.listing);

  if (reply === undefined) return null;
  if (reply === null) return <EmptyPane />;

  const name = reply.functionName;

  return (
    <Graph
      {...reply.answer}
      {...links}
      subject={name ?? ""}
      label={name ? word("graph-picture", { function: name }) : word("graph-picture.whole")}
      fallback={<ListingPane layer={layer} />}
    />
  );
}
