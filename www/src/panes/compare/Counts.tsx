import { Play, Square } from "lucide-preact";
import type { JSX } from "preact";
import { isStale } from "../../state/compilation";
import { word } from "../../wording";
import { counters, startCounting, stopCounting } from "./counting";

export function CountButton(): JSX.Element {
  const isRunning = counters.some((counter) => counter.isRunning);
  const Icon = isRunning ? Square : Play;

  return (
    <button
      type="button"
      class="button"
      title={word("compare-count.hint")}
      disabled={isStale.value && !isRunning}
      onClick={isRunning ? stopCounting : startCounting}
    >
      <Icon aria-hidden fill="currentColor" />
      {word(isRunning ? "compare-stop" : "compare-count")}
    </button>
  );
}

export function CountOf({ side }: { side: 0 | 1 }): JSX.Element | null {
  const { status, instructions } = counters[side].count.value;
  const reason = status.kind === "failed" ? status.reason : "";

  if (status.kind === "idle") return null;

  return <p class="count">{word(`run-${status.kind}`, { instructions, reason })}</p>;
}

/** Only whole runs can be compared. */
export function Ratio(): JSX.Element {
  const [a, b] = [counters[0].count.value, counters[1].count.value];
  const areWhole = a.status.kind === "finished" && b.status.kind === "finished";

  return (
    <p class="ratio" role="status">
      {areWhole && describeRatio(a.instructions, b.instructions)}
    </p>
  );
}

function describeRatio(a: number, b: number): string {
  if (a === b) return word("compare-equal");

  const [more, fewer] = (a > b ? [0, 1] : [1, 0]).map((side) => word(`compare-side-${side}`));
  const ratio = Math.max(a, b) / Math.min(a, b);

  return word("compare-ratio", { more: more ?? "", fewer: fewer ?? "", ratio });
}
