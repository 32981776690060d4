import "./inspector.css";

import { ChevronDown, ChevronUp, PinOff } from "lucide-preact";
import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import type { Story } from "strata/wasm";
import { IconButton } from "../../parts/IconButton";
import { Notice } from "../../parts/Notice";
import { Sentence } from "../../parts/Sentence";
import { isStale, lastGood } from "../../state/compilation";
import { pin, pinned, type Target } from "../../state/linking";
import { useQuery } from "../../state/query";
import { view } from "../../state/view";
import { word } from "../../wording";
import { Entry } from "./Entry";

/** The life story of what is pinned. It floats over a corner, so that no pane has to move. */
export function Inspector(): JSX.Element | null {
  const corner = useFreeCorner();
  const target = pinned.value;
  const folded = view.inspectorFolded.value;

  if (!target) return null;

  return (
    <section
      class="pane inspector"
      aria-label={word("inspector")}
      data-pane="inspector"
      data-corner={folded ? "foot" : corner}
      data-stale={isStale.value}
    >
      <header>
        <h2>{word("inspector")}</h2>
        <p>{word("inspector.caption")}</p>
        <IconButton
          Icon={folded ? ChevronUp : ChevronDown}
          label={word(folded ? "inspector-unfold" : "inspector-fold")}
          onClick={() => {
            view.inspectorFolded.value = !folded;
          }}
        />
        <IconButton Icon={PinOff} label={word("inspector-unpin")} onClick={() => pin(undefined)} />
      </header>

      {!folded && <Body target={target} />}
    </section>
  );
}

/** The bottom left, unless that is where the user has just pressed, and so perhaps pinned. */
function useFreeCorner(): "left" | "right" {
  const [corner, setCorner] = useState<"left" | "right">("left");

  useEffect(() => {
    const avoid = ({ clientX, clientY, target }: PointerEvent): void => {
      if (!(target instanceof Element) || !target.closest(".pane:not(.inspector)")) return;

      setCorner(clientX < innerWidth / 3 && clientY > innerHeight / 2 ? "right" : "left");
    };

    addEventListener("pointerdown", avoid);
    return () => removeEventListener("pointerdown", avoid);
  }, []);

  return corner;
}

function Body({ target }: { target: Target }): JSX.Element | null {
  const reply = useQuery<Story>(useCallback((api, name) => api.story(target, name), [target]));

  if (reply === undefined) return null;
  if (reply === null) return <Notice message="inspector-invented" />;

  const { functionName, at, entries, leftOut } = reply.answer;
  const where = word("inspector-where", { function: functionName, line: String(at.line) });

  return (
    <div class="pane-body" key={`${at.start} ${at.end}`}>
      <p class="inspector-subject code">{lastGood.value?.source.slice(at.start, at.end)}</p>
      <p class="inspector-remark">
        <Sentence text={where} /> {word(`inspector-${entries.length > 0 ? "hint" : "uneventful"}`)}
      </p>

      <ol>
        {entries.map((entry, index) => (
          <li key={index}>
            {leftOut > 0 && index === entries.length / 2 && (
              <p class="inspector-remark">{word("inspector-left-out", { count: leftOut })}</p>
            )}
            <Entry entry={entry} functionName={functionName} />
          </li>
        ))}
      </ol>
    </div>
  );
}
