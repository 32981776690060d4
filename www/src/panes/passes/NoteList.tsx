import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useRef } from "preact/hooks";
import type { Reason, TimelineStep } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { type Question, useQuery } from "../../state/query";
import { word } from "../../wording";
import { reveal, useVisibleRows } from "../listing/visible-rows";
import { noteCount, type Place, refusalCount } from "./place";

interface Props {
  place: Place;
  go(to: Place): void;
}

interface Page {
  first: number;
  reasons: Reason[];
}

/** A row for the whole step, one for each change, and under "why not" one for each refusal. */
export function NoteList({ place: { step, note }, go }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const refusals = refusalCount(step);

  const headingRow = step.changes + 1;
  const rowCount = refusals > 0 ? noteCount(step) + 2 : headingRow;
  const chosenRow = note === undefined ? 0 : note + (note < step.changes ? 1 : 2);

  const { first, end } = useVisibleRows(scroller, rowCount);
  const page = usePage(step, Math.max(first - 2, 0), end);

  useLayoutEffect(() => {
    if (scroller.current) reveal(scroller.current, chosenRow);
  }, [chosenRow]);

  function draw(row: number): JSX.Element {
    if (row === headingRow) return <h3 key={row}>{word("passes-why-not")}</h3>;

    const index = row === 0 ? undefined : row - (row < headingRow ? 1 : 2);
    const reason = index === undefined ? undefined : page?.reasons[index - page.first];
    const whole = word("passes-whole", { changes: step.changes, refusals });

    return (
      <button
        key={row}
        type="button"
        class="passes-row"
        aria-current={row === chosenRow ? "step" : undefined}
        tabIndex={-1}
        onClick={() => go({ step, note: index })}
      >
        <span>{reason?.at && word("passes-line", { line: String(reason.at.line) })}</span>
        <span>
          <Sentence text={row === 0 ? whole : (reason?.sentence ?? "…")} />
        </span>
      </button>
    );
  }

  return (
    <div class="passes-notes" ref={scroller} tabIndex={-1}>
      <div style={{ height: `${rowCount}lh`, paddingTop: `${first}lh` }}>
        {Array.from({ length: end - first }, (_, index) => draw(first + index))}
      </div>
    </div>
  );
}

/** Only the sentences in view are worded, since a step can have thousands. */
function usePage(step: TimelineStep, first: number, end: number): Page | undefined {
  const question = useCallback<Question<Page>>(
    async (api, functionName) => {
      const { name, run } = step;

      return {
        first,
        reasons: await api.timelineReasons(functionName, { name, run }, first, end),
      };
    },
    [step, first, end],
  );

  return useQuery(question)?.answer;
}
