import "./tooltip.css";

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Encoding, Meaning } from "strata/wasm";
import { lastGood } from "../../state/compilation";
import { word } from "../../wording";
import { Sentence } from "../Sentence";
import { explained, restOn } from "./hover";

/** The page's one tooltip. It stands wholly above or below the line that it explains. */
export function Tooltip(): JSX.Element {
  useEffect(dismissWhenUnwanted, []);

  const shown = explained.value;

  return (
    <div class="tooltips" aria-live="polite">
      {shown && (
        <div class="tooltip" role="tooltip" style={placeBeside(shown.box)}>
          <Contents meaning={shown.meaning} />
        </div>
      )}
    </div>
  );
}

function dismissWhenUnwanted(): () => void {
  const dismiss = (): void => restOn(undefined);
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true, passive: true };

  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), options);
  addEventListener("wheel", dismiss, options);
  addEventListener("touchmove", dismiss, options);
  listening.signal.onabort = lastGood.subscribe(dismiss);

  return () => listening.abort();
}

/** On the side with more room. The style sheet keeps it from running off the right. */
function placeBeside({ top, bottom, left }: DOMRect): Record<string, string | undefined> {
  const roomBelow = innerHeight - bottom;
  const side = roomBelow >= top ? { top: `${bottom}px` } : { bottom: `${innerHeight - top}px` };

  return { ...side, "--left": `${left}px` };
}

function Contents({ meaning }: { meaning: Meaning }): JSX.Element {
  const { subject, sentences, invention, shorthand, encodings } = meaning;

  return (
    <>
      <p class="tooltip-subject code">{subject}</p>
      <p>
        <Sentence text={sentences.join(" ")} />
      </p>

      {invention && (
        <p>
          <b>{word("tooltip-why")}</b> <Sentence text={invention} />
        </p>
      )}

      {encodings.length > 0 && (
        <div class="tooltip-encodings">
          {shorthand && <p>{shorthand}</p>}
          {encodings.map((encoding, index) => (
            <Bits key={index} encoding={encoding} />
          ))}
        </div>
      )}
    </>
  );
}

function Bits({ encoding: { text, hex, fields } }: { encoding: Encoding }): JSX.Element {
  return (
    <figure class="bits code">
      <figcaption>
        <span>{text}</span> <b>{hex}</b>
      </figcaption>

      <dl>
        {fields.map(([name, bits, operand]) => (
          <div key={name} data-operand={operand !== ""} style={{ flexGrow: bits.length }}>
            <dt>{name}</dt>
            <dd class="bits-digits">{bits}</dd>
            <dd>{operand}</dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}
