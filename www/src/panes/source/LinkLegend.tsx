import { Pin, X } from "lucide-preact";
import type { JSX } from "preact";
import { letGo, pinned } from "../../state/linking";
import { word } from "../../wording";

const LIGHTS = ["exact", "part", "call", "definition", "use"];

/** Says what the lights mean, and how to pin them and let go. */
export function LinkLegend(): JSX.Element {
  const isPinned = pinned.value !== undefined;

  return (
    <footer class="link-legend">
      <ul aria-label={word("linking-legend")}>
        {LIGHTS.map((light) => (
          <li key={light} class={`style-${light}`} title={word(`light-${light}.hint`)}>
            {word(`light-${light}`)}
          </li>
        ))}
      </ul>

      {isPinned ? (
        <button type="button" onClick={letGo}>
          <Pin aria-hidden />
          {word("linking-pinned")}
          <X aria-hidden />
        </button>
      ) : (
        <p title={word("linking-pin.hint")}>{word("linking-pin")}</p>
      )}
    </footer>
  );
}
