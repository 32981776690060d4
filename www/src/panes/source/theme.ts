import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** Dresses the editor in the page's tokens, which already know light from dark. */
export const theme: Extension = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "inherit" },
  ".cm-content": { padding: "var(--space-2) 0", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--ink-faint)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 var(--space-1) 0 var(--space-3)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "var(--wash)" },
  ".cm-activeLineGutter": { color: "var(--ink)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--selection)" },
  ".cm-tooltip, .cm-panels": {
    background: "var(--surface)",
    color: "var(--ink)",
    borderColor: "var(--line-strong)",
    font: "var(--text-small) / 1.45 var(--font-text)",
  },
  ".cm-tooltip": { maxWidth: "28rem", boxShadow: "var(--shadow-raised)" },
  ".cm-textfield, .cm-button": { background: "var(--surface)", color: "inherit" },
});
