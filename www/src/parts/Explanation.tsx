import "./explanation.css";

import type { JSX } from "preact";
import type { Diagnostic, Fix } from "strata/wasm";
import { latest } from "../state/compilation";
import { view } from "../state/view";
import { word } from "../wording";
import { Sentence } from "./Sentence";
import { SourceLink } from "./SourceLink";

/** A diagnostic in full: what is wrong, where, and how to mend it. */
export function Explanation({ diagnostic }: { diagnostic: Diagnostic }): JSX.Element {
  const { message, at, labels, hint, fix } = diagnostic;

  return (
    <div class="explanation">
      <p class="headline">
        <Sentence text={message} /> <SourceLink at={at} />
      </p>

      {labels.map((label, index) => (
        <p key={index}>
          <Sentence text={label.message} />{" "}
          {label.at.start !== at.start && <SourceLink at={label.at} />}
        </p>
      ))}

      {hint && (
        <p>
          <Sentence text={hint} />
        </p>
      )}

      {fix && (
        <button type="button" class="button small" onClick={() => applyFix(fix)}>
          {word("source-fix")}
        </button>
      )}
    </div>
  );
}

function applyFix({ at, replacement }: Fix): void {
  const source = view.source.value;

  if (source === latest.value?.source) {
    view.source.value = source.slice(0, at.start) + replacement + source.slice(at.end);
  }
}
