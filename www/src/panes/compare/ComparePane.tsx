import "./compare.css";

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useCallback, useEffect } from "preact/hooks";
import type { ComparedSide, Comparison, Options } from "strata/wasm";
import { EmptyPane } from "../../parts/EmptyPane";
import { Sentence } from "../../parts/Sentence";
import { nameStep } from "../../parts/step-name";
import { useQuery } from "../../state/query";
import { type ViewState, view } from "../../state/view";
import { word } from "../../wording";
import { LevelPicker } from "../options/LevelPicker";
import { OptionsButton } from "../options/OptionsButton";
import { CountButton, CountOf, Ratio } from "./Counts";
import { baseline, keepCountsTrue } from "./counting";
import { SideBySide } from "./SideBySide";

const LAYERS: readonly ViewState["comparedLayer"][] = ["tir", "mir", "asm"];

/** The shown function under a baseline's options, A, and under the page's own, B. */
export function ComparePane(): JSX.Element | null {
  const [other, layer] = [baseline.value, view.comparedLayer.value];

  const reply = useQuery<Comparison>(
    useCallback((api, name) => api.compare(other, layer, name), [other, layer]),
  );

  useEffect(keepCountsTrue, []);

  if (reply === undefined) return null;
  if (reply === null) return <EmptyPane />;

  const { sides } = reply.answer;

  return (
    <>
      <div class="compare-summary">
        <p>
          <Sentence text={describeParting(sides, reply.functionName)} />
        </p>
        <Ratio />
        <CountButton />
      </div>

      <div class="compare-halves">
        <Heading side={0} options={view.baseline} compared={sides[0]} />
        <Heading side={1} options={view.options} compared={sides[1]} />
      </div>

      <SideBySide key={`${reply.functionName} ${layer}`} sides={sides} />
    </>
  );
}

export function CompareTools(): JSX.Element {
  return (
    <fieldset class="segments compare-layers" aria-label={word("compare-layer")}>
      {LAYERS.map((layer) => (
        <button
          key={layer}
          type="button"
          aria-pressed={view.comparedLayer.value === layer}
          onClick={() => {
            view.comparedLayer.value = layer;
          }}
        >
          {word(`pane-${layer}`)}
        </button>
      ))}
    </fieldset>
  );
}

interface HeadingProps {
  side: 0 | 1;
  options: Signal<Options>;
  compared: ComparedSide;
}

function Heading({ side, options, compared }: HeadingProps): JSX.Element {
  const name = word(`compare-side-${side}`);

  return (
    <fieldset class="compare-heading" aria-label={name}>
      <div>
        <h3 title={word(`compare-side-${side}.hint`)}>{name}</h3>
        <LevelPicker options={options} />
        <OptionsButton options={options} title={word("compare-options", { side: name })} />
      </div>

      <div>
        <p>{word("compare-lines", { count: compared.differingRows.length, side: name })}</p>
        <CountOf side={side} />
      </div>
    </fieldset>
  );
}

function describeParting(sides: Comparison["sides"], name: string): string {
  const [a, b] = sides.map(({ partsAt }) => partsAt && nameStep(partsAt));

  if (a && b && a !== b) return word("compare-part", { function: name, a, b });
  if (a && b) return word("compare-part-within", { function: name, step: a });

  const step = a ?? b;
  const side = word(`compare-side-${a ? 0 : 1}`);

  return step
    ? word("compare-part-alone", { function: name, step, side })
    : word("compare-alike", { function: name });
}
