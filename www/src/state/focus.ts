/** Which function the panes show. */

import { computed, effect } from "@preact/signals";
import { latestOnly } from "../workers/latest-only";
import { compiler, lastGood, reportFault, underCaret } from "./compilation";
import { view } from "./view";

export const functions = computed(() => lastGood.value?.functions ?? []);

export const shownFunction = computed((): string | undefined => {
  const wanted = [view.chosenFunction.value, underCaret.value, "main"];

  return wanted.find((name) => name && functions.value.includes(name)) ?? functions.value[0];
});

/** What a listing shows: a function, or with `null` the whole program. */
export const listedFunction = computed(() =>
  view.wholeProgram.value ? null : shownFunction.value,
);

/** Between functions, and while the source has errors, the panes stay where they were. */
export function followTheCaret(): void {
  const request = latestOnly(async (caret: number) => {
    try {
      underCaret.value = (await compiler.call((api) => api.functionAt(caret))) ?? underCaret.value;
    } catch (error) {
      reportFault(error);
    }
  });

  effect(() => {
    if (lastGood.value?.source === view.source.value) request(view.selection.value.head);
  });
}
