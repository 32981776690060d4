import "./output.css";

import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Explanation } from "../../parts/Explanation";
import { Sentence } from "../../parts/Sentence";
import { nameStep } from "../../parts/step-name";
import {
  droppedCharacters,
  feed,
  instructions,
  output,
  status,
  stoppedAfter,
} from "../../state/running";
import { view } from "../../state/view";
import { word } from "../../wording";
import { TrapReport } from "./TrapReport";

export function OutputPane(): JSX.Element {
  return (
    <>
      <StoppedAfter />
      <Transcript />
      <StatusLine />
      <InputBox />
    </>
  );
}

function StoppedAfter(): JSX.Element | null {
  const step = stoppedAfter.value;
  if (!step) return null;

  return (
    <p class="notice">
      <Sentence text={word("run-stopped-after", { step: nameStep(step) })} />
    </p>
  );
}

function Transcript(): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const ending = useRef<HTMLDivElement>(null);
  const current = status.value;
  const reasons = current.kind === "rejected" ? current.diagnostics : [];
  const firstError = reasons.find(({ severity }) => severity === "error");

  // Keeps the newest output in view, or the start of what follows it.
  useLayoutEffect(() => scroller.current?.scrollTo({ top: ending.current?.offsetTop }));

  return (
    <div class="transcript" ref={scroller}>
      <pre class="code" role="log" aria-label={word("output-printed")}>
        {output.value}
      </pre>

      <div ref={ending}>
        <DroppedOutput />
        {current.kind === "trapped" && <TrapReport trap={current.trap} />}
        {firstError && <Explanation diagnostic={firstError} />}
      </div>
    </div>
  );
}

function DroppedOutput(): JSX.Element | null {
  const count = droppedCharacters.value;

  return count > 0 ? <p class="dropped">{word("output-capped", { count })}</p> : null;
}

function StatusLine(): JSX.Element {
  const current = status.value;
  const reason = current.kind === "failed" ? current.reason : "";

  return (
    <p class="run-status" role="status" data-status={current.kind}>
      {word(`run-${current.kind}`, { instructions: instructions.value, reason })}
    </p>
  );
}

function InputBox(): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);

  useSignalEffect(() => {
    if (status.value.kind === "waiting") box.current?.focus();
  });

  return (
    <div class="input-box">
      <textarea
        class="code"
        ref={box}
        rows={1}
        spellcheck={false}
        aria-label={word("input")}
        placeholder={word("input.placeholder")}
        value={view.input.value}
        onInput={(event) => {
          view.input.value = event.currentTarget.value;
        }}
      />
      <button
        type="button"
        class="button small"
        disabled={feed.value?.ended.value ?? true}
        onClick={() => feed.value?.end()}
      >
        {word("input-end")}
      </button>
    </div>
  );
}
