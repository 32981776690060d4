import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { goBackTo, language } from "../../state/lower-down";
import { view } from "../../state/view";
import { word } from "../../wording";

/** While a lower layer is being edited, says so and offers each text that it came from. */
export function WayBack(): JSX.Element | null {
  const texts = view.textsAbove.value;
  if (texts.length === 0) return null;

  return (
    <div class="way-back">
      <p>{word("lower-editing", { language: word(`language-${language.value}`) })}</p>

      {texts.map((text, index) => (
        <button
          key={text.language}
          type="button"
          class="button small"
          title={word("lower-back.hint")}
          onClick={() => goBackTo(index)}
        >
          <Undo2 aria-hidden />
          {word("lower-back", { language: word(`language-${text.language}`) })}
        </button>
      ))}
    </div>
  );
}
