import { computed } from "@preact/signals";
import { shownFunction } from "../../state/focus";
import { view } from "../../state/view";
import type { Topic } from "../../workers/api/graphs";

export interface DominatorChoice extends Topic {
  function: string;
  /** The name of the step that a variable's lesson has come to, or `null` for its first. */
  step: string | null;
}

/** What was chosen in one function means nothing in another. */
export const choice = computed(() => {
  const chosen = view.dominators.value;

  return chosen?.function === shownFunction.value ? chosen : null;
});

export function choose(topic: Topic | undefined): void {
  const name = shownFunction.value;

  view.dominators.value = topic && name ? { ...topic, function: name, step: null } : null;
}

export function goToStep(step: string): void {
  if (choice.value) view.dominators.value = { ...choice.value, step };
}
