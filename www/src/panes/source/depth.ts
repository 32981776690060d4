/** Makes the source's language part of the editor's history, so that undo restores it too. */

import { invertedEffects, isolateHistory } from "@codemirror/commands";
import {
  type EditorState,
  type Extension,
  StateEffect,
  StateField,
  type TransactionSpec,
} from "@codemirror/state";
import { type Depth, depth } from "../../state/lower-down";

const change = StateEffect.define<Depth>();

const field = StateField.define<Depth>({
  create: () => depth.peek(),
  update: (old, { effects }) => effects.findLast((effect) => effect.is(change))?.value ?? old,
});

export const depthHistory: Extension = [
  field,
  invertedEffects.of(({ startState, effects }) =>
    effects.some((effect) => effect.is(change)) ? [change.of(depthOf(startState))] : [],
  ),
];

export function depthOf(state: EditorState): Depth {
  return state.field(field);
}

/** What brings the editor to the page's language, if it is not there, as a step of its own. */
export function followDepth(state: EditorState): TransactionSpec | undefined {
  const wanted = depth.peek();

  if (wanted.language === depthOf(state).language) return undefined;

  return { effects: change.of(wanted), annotations: isolateHistory.of("full") };
}
