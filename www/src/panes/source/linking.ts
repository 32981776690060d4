/** The editor's part in linking: it points with the mouse and the caret, and shows the lights. */

import { type Extension, Prec, type Range, StateEffect, StateField } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { effect } from "@preact/signals";
import { stylesBetween } from "../../parts/highlights";
import { brightest, type Lit, litInSource } from "../../state/lights";
import { pin, pinned, pointAt, type Target, togglePin } from "../../state/linking";

const setLit = StateEffect.define<Lit | undefined>();

const litField = StateField.define<Lit | undefined>({
  create: () => undefined,

  update(lit, { effects, docChanged }) {
    const fresh = effects.findLast((effect) => effect.is(setLit));

    return fresh ? fresh.value : docChanged ? undefined : lit;
  },
});

export const linking: Extension = [
  litField,
  // Outside the colours of the syntax, so that one light is one element.
  Prec.lowest(EditorView.decorations.of(decorate)),
  EditorView.updateListener.of(followCaret),
  keymap.of([{ key: "Alt-Enter", run: pinAtCaret }]),

  EditorView.domEventObservers({
    mousemove: (event, editor) => pointAt(targetUnder(event, editor)),
    mouseleave: () => pointAt(undefined),
    click: (event, editor) => {
      togglePin(editor.state.selection.main.empty ? targetUnder(event, editor) : atCaret(editor));
    },
  }),
];

/** Returns what stops it. */
export function showLights(editor: EditorView): () => void {
  return effect(() => {
    const lit = litInSource.value;
    const effects: StateEffect<unknown>[] = [setLit.of(lit)];

    // What the user points at here must not slide away.
    const isOwn = !lit?.target.shown && (editor.hasFocus || editor.dom.matches(":hover"));
    const offset = lit && !isOwn ? brightest(lit) : undefined;

    if (offset !== undefined) effects.push(EditorView.scrollIntoView(offset, { yMargin: 40 }));

    // The editor takes no change in the middle of another, which is when an edit lets go.
    queueMicrotask(() => lit === litInSource.peek() && editor.dispatch({ effects }));
  });
}

/** Only the caret's keys count: a click pins by itself, and typing points at nothing. */
function followCaret({ transactions, docChanged, view: editor }: ViewUpdate): void {
  const isByKey = transactions.some(
    (it) => it.isUserEvent("select") && !it.isUserEvent("select.pointer"),
  );
  if (!isByKey || docChanged) return;

  if (pinned.peek()) pin(undefined);
  pointAt(atCaret(editor));
}

function pinAtCaret(editor: EditorView): boolean {
  togglePin(atCaret(editor));

  return true;
}

function atCaret({ state }: EditorView): Target {
  return { start: state.selection.main.from, end: state.selection.main.to };
}

/** The character under the mouse. The nearest position would do for a caret, but not for this. */
function targetUnder(
  { clientX: x, clientY: y }: MouseEvent,
  editor: EditorView,
): Target | undefined {
  const nearest = editor.posAtCoords({ x, y }, false);

  const start = [nearest, nearest - 1].find((offset) => {
    const box = offset >= 0 && editor.coordsForChar(offset);

    return (
      box && box.left <= x && x <= box.right && Math.abs(y - box.top) < editor.defaultLineHeight
    );
  });

  const isOnText = start !== undefined && editor.state.sliceDoc(start, start + 1).trim() !== "";

  return isOnText ? { start, end: start } : undefined;
}

function decorate(editor: EditorView): DecorationSet {
  const lit = editor.state.field(litField);
  const marks: Range<Decoration>[] = [];

  for (const { from, to } of lit ? editor.viewportLineBlocks : []) {
    const textStart = to - editor.state.sliceDoc(from, to).trimStart().length;

    for (const lights of lit ? [lit.nodes, lit.mentions] : []) {
      for (const { start, end, className } of stylesBetween(lights, textStart, to)) {
        if (start < end) marks.push(Decoration.mark({ class: className }).range(start, end));
      }
    }
  }

  return Decoration.set(marks, true);
}
