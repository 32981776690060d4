/** Keeps the compiler's worker in step with the source, and holds what it last said. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Options } from "strata/wasm";
import type { CompilerApi, Report } from "../workers/compiler.worker";
import { latestOnly } from "../workers/latest-only";
import { faultOf, Supervisor } from "../workers/supervisor";
import { loadWasm } from "../workers/wasm";
import { view } from "./view";

export interface Compilation extends Report {
  /** The text that was compiled, which the user may have changed since. */
  source: string;
}

export const compiler = new Supervisor<CompilerApi>(
  () => new Worker(new URL("../workers/compiler.worker.ts", import.meta.url), { type: "module" }),
  loadWasm,
);

export const latest = signal<Compilation | undefined>();

/** The last compilation without errors. Questions to the worker are answered from it. */
export const lastGood = signal<Compilation | undefined>();

/** The function that the caret was last in. */
export const underCaret = signal<string | undefined>();

/** Why the worker had to be replaced, until the next compilation succeeds. */
export const fault = signal<string | undefined>();

export const isStale = computed(() => latest.value !== lastGood.value || fault.value !== undefined);

export function compileAsTheSourceChanges(): void {
  const request = latestOnly(compile);

  effect(() => request(view.source.value, view.options.value));
}

export function reportFault(error: unknown): void {
  fault.value = faultOf(error) ?? fault.value;
}

async function compile(source: string, options: Options): Promise<void> {
  try {
    const caret = view.selection.peek().head;
    const report = await compiler.call((api) => api.compile(source, options, caret));

    batch(() => {
      fault.value = undefined;
      latest.value = { ...report, source };

      underCaret.value = report.underCaret ?? underCaret.value;
      if (report.succeeded) lastGood.value = latest.value;
    });
  } catch (error) {
    reportFault(error);
  }
}
