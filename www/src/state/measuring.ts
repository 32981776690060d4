/**
 * The stages of the pipeline, with the time and size of each for the whole program.
 *
 * Measuring finishes work that no pane may need. So it waits for a pause in the typing, asks about
 * one stage at a time, and gives up as soon as there is a newer program.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import { type Compilation, compiler, lastGood, latest, reportFault } from "./compilation";
import { PAUSE_MILLISECONDS } from "./typing";
import { view } from "./view";

export const FRONT = ["source", "tokens", "ast", "hir", "knf", "closures", "tir"] as const;
export const MACHINE = ["mir", "asm", "output"] as const;
export const BRANCHES = ["c", "llvm"] as const;

export type Stage = (typeof FRONT | typeof MACHINE | typeof BRANCHES)[number];

export interface Figures {
  lines: number;
  milliseconds?: number;
}

export const figures = signal<Partial<Record<Stage, Figures | undefined>>>({});

const lastMeasured = signal<Compilation | undefined>();

/** The old figures stay until the new ones come. */
export const figuresAreStale = computed(() => lastMeasured.value !== latest.value);

export function measureInPauses(): void {
  effect(() => {
    const compilation = lastGood.value;
    if (compilation?.source !== view.source.value) return;

    const timer = setTimeout(() => measure(compilation).catch(reportFault), PAUSE_MILLISECONDS);

    return () => clearTimeout(timer);
  });
}

async function measure(compilation: Compilation): Promise<void> {
  const { source } = compilation;
  const isCurrent = (): boolean => lastGood.value === compilation && view.source.value === source;
  const measured: typeof figures.value = { source: { lines: source.trimEnd().split("\n").length } };

  for (const stage of [...FRONT, ...MACHINE, ...BRANCHES]) {
    if (stage === "source" || stage === "output") continue;

    measured[stage] = await compiler.call((api) => api.measure(stage));
    if (!isCurrent()) return;
  }

  batch(() => {
    figures.value = measured;
    lastMeasured.value = compilation;
  });
}
