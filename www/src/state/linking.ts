/**
 * What the user is pointing at, and what is pinned. Any view can point, and every view that shows
 * code asks the compiler which of its text belongs to the same thing.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Layer } from "strata/wasm";
import { lastGood } from "./compilation";
import { view } from "./view";

export interface Range {
  start: number;
  end: number;
}

/** A listing that the compiler can print again: a layer of one function, or of them all. */
export interface Shown {
  layer: Layer;
  functionName: string | undefined;
}

/** Some text of a listing, or with no `shown`, of the source. An empty range is a caret. */
export interface Target extends Range {
  shown?: Shown | undefined;
}

/** What the pointer is over, or what a caret last moved to. */
export const pointed = signal<Target | undefined>();

/** Offsets in a listing mean nothing in the next compilation, so only `view.pinned` is stored. */
const pinnedInListing = signal<Target | undefined>();

export const pinned = computed(
  (): Target | undefined => pinnedInListing.value ?? view.pinned.value ?? undefined,
);

/** What the panes light up. */
export const selected = computed(() => pinned.value ?? pointed.value);

export function pointAt(target: Target | undefined): void {
  if (!isSame(target, pointed.peek())) pointed.value = target;
}

/** Lights a range of the source, and all that it became. */
export function pointAtSource(range: Range | undefined): void {
  pointAt(range && { start: range.start, end: range.end });
}

/** Keeps something lit wherever the pointer goes. With no target, lets go. */
export function pin(target: Target | undefined): void {
  batch(() => {
    pinnedInListing.value = target?.shown ? target : undefined;
    view.pinned.value = target && !target.shown ? { start: target.start, end: target.end } : null;
  });
}

/** What a click does: a second one on the same thing lets go. */
export function togglePin(target: Target | undefined): void {
  pin(isSame(target, pinned.peek()) ? undefined : target);
}

export function letGo(): void {
  batch(() => {
    pin(undefined);
    pointAt(undefined);
  });
}

/** Lets go on Escape, and of offsets whose text has changed. */
export function letGoOfWhatIsOutOfDate(): void {
  addEventListener("keydown", ({ key }) => key === "Escape" && letGo(), { capture: true });

  effect(() => {
    if (!lastGood.value) return;

    pinnedInListing.value = undefined;
    if (pointed.peek()?.shown) pointAt(undefined);
  });

  let before = { source: view.source.peek(), range: view.pinned.peek() };

  effect(() => {
    const { source, range } = before;
    before = { source: view.source.value, range: view.pinned.value };

    // A pin that arrives together with a new text belongs to it.
    if (before.source !== source && before.range === range) letGo();
  });
}

export function isSame<Data>(one: Data, other: Data): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
