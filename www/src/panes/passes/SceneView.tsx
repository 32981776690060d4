import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { Reason, Scene } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { SourceLink } from "../../parts/SourceLink";
import { type Question, useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import { noteCount, type Place, refusalCount } from "./place";
import { MergedGraphView, SideBySide } from "./Sheets";

/** The sentence and the code come together, so that they never disagree. */
interface Shown extends Place {
  scene: Scene;
  reason: Reason | undefined;
}

const LOOKS = ["text", "graph", "before", "after"] as const;

/** Side by side as text, or as a graph of both sides or of one. */
export type Look = (typeof LOOKS)[number];

const LEGEND = { added: "+", removed: "-", "changed-to": "~", "moved-to": "<>" };

interface Props {
  place: Place;
  /** The pointer has left the code. */
  onLeave(): void;
}

/** The reason for the chosen change, and the code before and after it. */
export function SceneView({ place, onLeave }: Props): JSX.Element | null {
  const look = view.stepLook.value;
  const reply = useQuery(useSceneQuestion(place, look !== "text"));
  if (!reply) return null;

  const { scene } = reply.answer;
  const hasGraph = ["tir", "mir"].includes(scene.layers[1] ?? "");

  return (
    <>
      <Caption {...reply.answer} />

      <div class="passes-tools">
        <div class="segments">
          {LOOKS.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === (hasGraph ? look : "text")}
              disabled={each !== "text" && !hasGraph}
              title={word(hasGraph ? `passes-look-${each}.hint` : "passes-no-graph")}
              onClick={() => {
                view.stepLook.value = each;
              }}
            >
              {word(`passes-look-${each}`)}
            </button>
          ))}
        </div>

        <ul class="passes-legend">
          {Object.entries(LEGEND).map(([change, sign]) => (
            <li key={change} class={change}>
              <b class="code">{sign}</b> {word(`passes-${change}`)}
            </li>
          ))}
        </ul>
      </div>

      {scene.graph ? (
        <MergedGraphView scene={scene} functionName={reply.functionName} onLeave={onLeave} />
      ) : (
        <SideBySide scene={scene} onLeave={onLeave} />
      )}
    </>
  );
}

function useSceneQuestion({ step, note }: Place, asGraph: boolean): Question<Shown> {
  return useCallback(
    async (api, functionName) => {
      const name = { name: step.name, run: step.run };

      const [scene, reasons] = await Promise.all([
        api.timelineScene(functionName, name, note, asGraph),
        note === undefined ? [] : api.timelineReasons(functionName, name, note, note + 1),
      ]);

      return scene && { step, note, scene, reason: reasons[0] };
    },
    [step, note, asGraph],
  );
}

function Caption({ step, note, scene, reason }: Shown): JSX.Element {
  if (note === undefined || !reason) {
    const key = noteCount(step) > 0 ? "passes-try" : `passes-no-notes-${step.hasEffect}`;

    return (
      <p class="passes-reason" role="status">
        {word(key)} {scene.graph && scene.sharesIds && word("passes-edges")}
      </p>
    );
  }

  const isRefusal = note >= step.changes;
  const heading = isRefusal
    ? word("passes-refusal", { number: note - step.changes + 1, count: refusalCount(step) })
    : word("passes-change", { number: note + 1, count: step.changes });

  return (
    <p class="passes-reason" role="status" data-kind={isRefusal ? "refusal" : "change"}>
      <strong>{heading}</strong> <Sentence text={reason.sentence} />{" "}
      {reason.at && <SourceLink at={reason.at} />}{" "}
      {!isRefusal && !scene.isOneRewrite && <small>{word("passes-all-at-once")}</small>}
    </p>
  );
}
