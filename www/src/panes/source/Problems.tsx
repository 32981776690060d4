import { CircleX, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { Explanation } from "../../parts/Explanation";
import { latest } from "../../state/compilation";
import { word } from "../../wording";

const MAX_LISTED = 50;

const ICONS = { error: CircleX, warning: TriangleAlert };

/** The diagnostics as a list, which unlike an underline can be read from the back of a room. */
export function Problems(): JSX.Element | null {
  const diagnostics = latest.value?.diagnostics ?? [];
  if (diagnostics.length === 0) return null;

  const unlisted = diagnostics.length - MAX_LISTED;

  return (
    <ul class="problems" aria-label={word("source-problems")}>
      {diagnostics.slice(0, MAX_LISTED).map((diagnostic, index) => {
        const Icon = ICONS[diagnostic.severity];

        return (
          <li key={index} class={diagnostic.severity}>
            <Icon aria-hidden />
            <Explanation diagnostic={diagnostic} />
          </li>
        );
      })}
      {unlisted > 0 && <li>{word("source-more-problems", { count: unlisted })}</li>}
    </ul>
  );
}
