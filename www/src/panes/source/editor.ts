/** The editor, and the two-way tie between it and the view state. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { batch, effect } from "@preact/signals";
import { latest } from "../../state/compilation";
import { setDepth, language as sourceLanguage } from "../../state/lower-down";
import { type ViewState, view } from "../../state/view";
import { word } from "../../wording";
import { depthHistory, depthOf, followDepth } from "./depth";
import { showDiagnostics } from "./diagnostics";
import { highlighting, showHighlights } from "./highlighting";
import { language } from "./language";
import { linking, showLights } from "./linking";
import { theme } from "./theme";

/** Returns what takes the editor away again. */
export function mountEditor(parent: HTMLElement): () => void {
  const editor = new EditorView({ parent, doc: view.source.value, extensions: extensions() });

  const stopFollowingState = effect(() => adopt(editor, view.source.value, view.selection.value));

  const stopFollowingCompiler = effect(() => {
    const compilation = latest.value;

    // Positions in an older text would be wrong, and the compiler is already at the newer one.
    if (compilation?.source !== view.source.value) return;

    const { highlights, diagnostics } = compilation;
    editor.dispatch(showHighlights(highlights), showDiagnostics(editor.state, diagnostics));
  });

  const stopShowingLights = showLights(editor);

  return () => {
    stopShowingLights();
    stopFollowingState();
    stopFollowingCompiler();
    editor.destroy();
  };
}

function extensions(): Extension {
  return [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    depthHistory,
    bracketMatching(),
    closeBrackets(),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      indentWithTab,
    ]),
    language,
    highlighting,
    linking,
    theme,
    EditorView.contentAttributes.of({ "aria-label": word("source-editor") }),
    EditorView.updateListener.of(publish),
  ];
}

function publish({ docChanged, selectionSet, state }: ViewUpdate): void {
  if (!docChanged && !selectionSet) return;

  const { anchor, head } = state.selection.main;

  batch(() => {
    if (docChanged) view.source.value = state.doc.toString();
    if (depthOf(state).language !== sourceLanguage.peek()) setDepth(depthOf(state));
    view.selection.value = { anchor, head };
  });
}

/** Brings the editor into line with a change that was made elsewhere. */
function adopt(editor: EditorView, source: string, wanted: ViewState["selection"]): void {
  const { doc, selection } = editor.state;
  const sameText = source === doc.toString();

  if (sameText && selection.main.anchor === wanted.anchor && selection.main.head === wanted.head) {
    return;
  }

  const text = sameText ? doc : editor.state.toText(source);
  const within = (offset: number): number => Math.min(offset, text.length);

  const newDepth = followDepth(editor.state);

  editor.dispatch({
    ...newDepth,
    changes: sameText ? [] : { from: 0, to: doc.length, insert: text },
    selection: { anchor: within(wanted.anchor), head: within(wanted.head) },
    scrollIntoView: true,
  });

  if (sameText || newDepth) editor.focus();
}
