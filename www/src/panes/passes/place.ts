/** Where on the timeline the user is, and the ways to move along it. */

import type { StepName, TimelineStep } from "strata/wasm";
import type { Range } from "../../state/linking";

/** A place in a form that outlasts edits. A note goes by its source, since it has no name. */
export interface Bookmark extends StepName {
  /** `repeat` tells apart the notes on one piece of source. */
  note?: Range & { repeat: number };
}

/** A whole step, or one of its notes: first the changes, and then the refusals. */
export interface Place {
  step: TimelineStep;
  note?: number | undefined;
}

export type Direction = 1 | -1;

export function noteCount(step: TimelineStep): number {
  return step.places.length / 2;
}

export function refusalCount(step: TimelineStep): number {
  return noteCount(step) - step.changes;
}

/** A refusal is worth reading, so only a step with nothing at all to show is folded away. */
export function isQuiet(step: TimelineStep): boolean {
  return !step.hasEffect && noteCount(step) === 0;
}

export function titleOf({ name, run }: StepName): string {
  return run > 1 ? `${name} #${run}` : name;
}

/** The range at an index of a column of starts and ends, unless that code has no source. */
export function rangeAt(places: Uint32Array, index: number | undefined): Range | undefined {
  const [start = 0, end = 0] = index === undefined ? [] : places.subarray(2 * index);

  return start < end ? { start, end } : undefined;
}

export function bookmarkOf({ step, note }: Place): Bookmark {
  const { name, run } = step;
  if (note === undefined) return { name, run };

  const range = rangeAt(step.places, note) ?? { start: 0, end: 0 };

  return { name, run, note: { ...range, repeat: notesOn(step, range).indexOf(note) } };
}

/** With no such step, the first pass that did something, which is what most people come for. */
export function find(steps: TimelineStep[], bookmark: Bookmark | null): Place | undefined {
  const step = steps.find(({ name, run }) => name === bookmark?.name && run === bookmark.run);
  if (step)
    return { step, note: bookmark?.note && notesOn(step, bookmark.note)[bookmark.note.repeat] };

  const effective = steps.filter(({ hasEffect }) => hasEffect);
  const first = effective.find(({ phase }) => phase === "optimisation") ?? effective[0];

  return first && { step: first };
}

export function byStep(steps: TimelineStep[], from: Place, way: Direction): Place | undefined {
  const shown = steps.filter((step) => step === from.step || !isQuiet(step));
  const step = shown[shown.indexOf(from.step) + way];

  return step && { step };
}

/** Each step comes first as a whole, and then note by note. */
export function byNote(steps: TimelineStep[], from: Place, way: Direction): Place | undefined {
  const at = (step: TimelineStep, note: number): Place => (note < 0 ? { step } : { step, note });
  const next = (from.note ?? -1) + way;

  if (next >= -1 && next < noteCount(from.step)) return at(from.step, next);

  const step = byStep(steps, from, way)?.step;

  return step && at(step, way > 0 ? -1 : noteCount(step) - 1);
}

function notesOn(step: TimelineStep, { start, end }: Range): number[] {
  const all = Array.from({ length: noteCount(step) }, (_, note) => note);

  return all.filter((note) => step.places[2 * note] === start && step.places[2 * note + 1] === end);
}
