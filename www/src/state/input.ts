import { effect, type Signal, signal } from "@preact/signals";

/** Hands the text of the input box to one run, whole lines at a time, as a terminal does. */
export class InputFeed {
  readonly ended = signal(false);
  readonly #box: Signal<string>;
  #linesTaken = 0;

  constructor(box: Signal<string>) {
    this.#box = box;

    // What was typed before the run is complete, with or without Enter.
    if (box.value !== "" && !box.value.endsWith("\n")) box.value += "\n";
  }

  end(): void {
    this.ended.value = true;
  }

  isReady(): boolean {
    const wholeLines = this.#box.value.split("\n").length - 1;

    // Lines that were deleted cannot be taken back, but new ones in their place count.
    this.#linesTaken = Math.min(this.#linesTaken, wholeLines);

    return this.ended.value || wholeLines > this.#linesTaken;
  }

  /** Waits for new lines, or for the end of the input. */
  async next(): Promise<{ text: string; ended: boolean }> {
    let stopWatching = (): void => {};

    await new Promise<void>((resolve) => {
      stopWatching = effect(() => {
        if (this.isReady()) resolve();
      });
    });
    stopWatching();

    const lines = this.#box.value.split("\n").slice(this.#linesTaken);
    const ended = this.ended.value;

    this.#linesTaken += lines.length - 1;

    return { text: (ended ? lines : lines.with(-1, "")).join("\n"), ended };
  }
}
