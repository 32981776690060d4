/** Control-flow graphs, and what there is to say about their dominators. */

import type { DominatorGraphs, DominatorStep, Listing } from "strata/wasm";
import { kept } from "./kept";

export type GraphLayer = "tir" | "mir" | "allocated";

export interface FlowGraph {
  dot: string;
  /** The code that the blocks hold. */
  listing: Listing;
}

/** A block or a variable, by the name that it has in the TIR. */
export interface Topic {
  kind: "block" | "variable";
  name: string;
}

export interface Lesson {
  topic: Topic;
  steps: DominatorStep[];
}

export const graphs = {
  graph(layer: GraphLayer, name: string | undefined): FlowGraph | undefined {
    const dot =
      layer === "tir"
        ? kept.program?.emit("dot", name)
        : kept.program?.machineDot(layer === "allocated", name);
    const listing = kept.program?.listing(layer, name);

    return dot && listing ? { dot, listing } : undefined;
  },

  dominators(functionName: string): DominatorGraphs | undefined {
    return kept.program?.dominators(functionName);
  },

  dominatorLesson(functionName: string, topic: Topic): Lesson | undefined {
    const steps =
      topic.kind === "block"
        ? kept.program?.explainDominance(functionName, topic.name)
        : kept.program?.explainPhis(functionName, topic.name);

    return steps?.length ? { topic, steps } : undefined;
  },
};
