import { effect } from "@preact/signals";
import { view } from "./view";

/** This long without an edit is a pause, in which work that would hold up typing may be done. */
export const PAUSE_MILLISECONDS = 400;

export function pauseInTyping(): Promise<void> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      // Reading the source starts the wait afresh at each edit.
      void view.source.value;

      const timer = setTimeout(() => resolve(stop()), PAUSE_MILLISECONDS);

      return () => clearTimeout(timer);
    });
  });
}
