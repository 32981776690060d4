/** Underlines the compiler's diagnostics in the editor. */

import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import { render } from "preact";
import type { Diagnostic } from "strata/wasm";
import { Explanation } from "../../parts/Explanation";

export function showDiagnostics(state: EditorState, diagnostics: Diagnostic[]): TransactionSpec {
  return setDiagnostics(state, diagnostics.map(underline));
}

function underline(diagnostic: Diagnostic): Underline {
  const { at, severity, message } = diagnostic;

  const renderMessage = (): Node => {
    const element = document.createElement("div");

    render(<Explanation diagnostic={diagnostic} />, element);
    return element;
  };

  return { from: at.start, to: at.end, severity, message, renderMessage };
}
