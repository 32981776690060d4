import "./dominators.css";

import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { DominatorGraphs, SourcedGraph } from "strata/wasm";
import { EmptyPane } from "../../parts/EmptyPane";
import { pointAtSource } from "../../state/linking";
import { type Question, useQuery } from "../../state/query";
import { word } from "../../wording";
import type { Lesson } from "../../workers/api/graphs";
import { Graph, type Spot } from "../graph/Graph";
import { choice, choose } from "./choice";
import { BlockLesson, Introduction, VariableLesson } from "./Lessons";
import { sceneOf } from "./scene";
import { Topics } from "./Topics";

const askForGraphs: Question<DominatorGraphs> = (api, name) => api.dominators(name);

/** The shown function before SSA construction, beside its dominator tree. */
export function DominatorsPane(): JSX.Element | null {
  const reply = useQuery(askForGraphs);
  const lesson = useLesson(reply?.functionName);

  if (reply === undefined) return null;
  if (reply === null) return <EmptyPane />;

  const { functionName, answer } = reply;
  const steps = lesson?.steps ?? [];

  // A block's sentences show together, and a variable's one after another.
  const isStepped = lesson?.topic.kind === "variable";
  const index = Math.max(
    steps.findIndex(({ name }) => name === choice.value?.step),
    0,
  );
  const present = isStepped ? steps.slice(index, index + 1) : steps;
  const scene = sceneOf(isStepped ? steps.slice(0, index + 1) : steps, present);

  const renamed = present[0]?.graph;
  const graph = renamed ?? answer.graph;

  const shared = {
    subject: functionName,
    byBlock: true,
    revealBlock: scene.focus,
    onChoose: (spot: Spot | undefined) => choose(spot && { kind: "block", name: `b${spot.block}` }),
  };

  return (
    <div class="dominators">
      <figure>
        <figcaption>{word(renamed ? "dominators-renamed" : "dominators-graph")}</figcaption>
        <Graph
          {...shared}
          {...scene.graph}
          dot={graph.dot}
          listing={graph.listing}
          label={word("graph-picture", { function: functionName })}
          revealRow={present[0]?.rows[0]}
          onPoint={(spot) => pointAtRow(graph, spot?.row)}
        />
      </figure>

      <figure>
        <figcaption>{word("dominators-tree")}</figcaption>
        <Graph
          {...shared}
          {...scene.tree}
          dot={answer.tree.dot}
          listing={answer.tree.listing}
          label={word("dominators-tree.label", { function: functionName })}
        />
      </figure>

      <div class="dominators-lesson">
        <Topics graphs={answer} chosen={lesson?.topic} />

        {!lesson && <Introduction />}
        {lesson && !isStepped && <BlockLesson steps={steps} />}
        {isStepped && <VariableLesson steps={steps} index={index} />}
      </div>
    </div>
  );
}

function useLesson(functionName: string | undefined): Lesson | undefined {
  const { kind, name } = choice.value ?? {};

  const reply = useQuery<Lesson>(
    useCallback(
      async (api, shown) => (kind && name ? api.dominatorLesson(shown, { kind, name }) : undefined),
      [kind, name],
    ),
  );

  return reply?.functionName === functionName ? reply?.answer : undefined;
}

function pointAtRow({ sources }: SourcedGraph, row: number | undefined): void {
  const [start = 0, end = 0] = row === undefined ? [] : sources.subarray(2 * row, 2 * row + 2);

  pointAtSource(start < end ? { start, end } : undefined);
}
