/** Runs the program under both sets of options, each in a worker, and counts instructions. */

import { computed, effect, signal } from "@preact/signals";
import type { Options } from "strata/wasm";
import { language } from "../../state/lower-down";
import { newRunner, type RunStatus } from "../../state/running";
import { view } from "../../state/view";
import { faultOf } from "../../workers/supervisor";

export interface Count {
  status: RunStatus;
  instructions: number;
}

const IDLE: Count = { status: { kind: "idle" }, instructions: 0 };

/** The options on the left, for the source as it is now written. */
export const baseline = computed(
  (): Options => ({ ...view.baseline.value, language: language.value }),
);

class Counter {
  readonly count = signal(IDLE);
  readonly #runner = newRunner();

  async start(options: Options): Promise<void> {
    const [source, input] = [view.source.value, view.input.value];

    this.count.value = { status: { kind: "running" }, instructions: 0 };

    try {
      await this.#runner.call((api) => api.start(source, options));
      await this.#runner.call((api) => api.supply(asWholeLines(input), true));

      while (this.isRunning) {
        const { status, instructions } = await this.#runner.call((api) => api.advance());

        this.count.value = { status, instructions };
      }

      this.#runner.terminate();
    } catch (error) {
      const reason = faultOf(error);

      if (reason !== undefined) this.#end({ kind: "failed", reason });
    }
  }

  get isRunning(): boolean {
    return this.count.value.status.kind === "running";
  }

  stop(): void {
    if (this.count.peek().status.kind === "running") this.#end({ kind: "stopped" });
  }

  clear(): void {
    this.stop();
    this.count.value = IDLE;
  }

  #end(status: RunStatus): void {
    this.#runner.terminate();
    this.count.value = { ...this.count.peek(), status };
  }
}

export const counters = [new Counter(), new Counter()] as const;

export function startCounting(): void {
  counters[0].start(baseline.value);
  counters[1].start(view.options.value);
}

export function stopCounting(): void {
  for (const counter of counters) counter.stop();
}

/** A count goes when anything that it depends on changes. Returns what stops this, and any run. */
export function keepCountsTrue(): () => void {
  const stops = [baseline, view.options].map((options, side) =>
    effect(() => {
      void [options.value, view.source.value, view.input.value];

      return () => counters[side]?.clear();
    }),
  );

  return () => {
    for (const stop of stops) stop();
  };
}

/** As Run gives it, so that the counts agree. */
function asWholeLines(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}
