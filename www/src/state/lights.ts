/** Asks the compiler what to light in a pane, whenever something else is selected. */

import { computed, effect, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Lights, Listing } from "strata/wasm";
import { latestOnly } from "../workers/latest-only";
import { compiler, lastGood, reportFault } from "./compilation";
import { pin, pinned, type Shown, selected, type Target } from "./linking";
import { view } from "./view";

/** The class of each light is `style-` and its name. Here the strongest comes first. */
const NODE_LIGHTS = ["exact", "call", "part", "around"];

export interface Lit extends Lights {
  target: Target;
}

/** While this is false, offsets in the editor are not those that the compiler knows. */
const isSourceCompiled = computed(() => lastGood.value?.source === view.source.value);

const litInLastGood = signal<Lit | undefined>();

export const litInSource = computed(() =>
  isSourceCompiled.value ? litInLastGood.value : undefined,
);

export function lightTheSource(): void {
  follow(undefined, (lit, target) => {
    litInLastGood.value = lit;
    if (!target || target !== pinned.peek()) return;

    const [start, end] = lit?.source ?? [];

    // A pin in a listing is stored as its source, which outlasts a change of options.
    if (!lit && isSourceCompiled.peek()) pin(undefined);
    else if (target.shown && start !== undefined && end) view.pinned.value = { start, end };
  });
}

/** What to light in a listing. With no `shown` it is not linked, and nothing is lit. */
export function useLights(shown: Shown | undefined, listing: Listing | undefined): Lit | undefined {
  const [reply, setReply] = useState<{ listing: Listing; lit: Lit | undefined }>();
  const { layer, functionName } = shown ?? {};

  useEffect(() => {
    if (layer && listing)
      return follow({ layer, functionName }, (lit) => setReply({ listing, lit }));

    return undefined;
  }, [layer, functionName, listing]);

  return reply?.listing === listing ? reply?.lit : undefined;
}

/** Where the strongest light begins, which is what a pane scrolls to. */
export function brightest({ nodes }: Lights): number | undefined {
  const firsts = NODE_LIGHTS.map((name) => nodes.styles.indexOf(nodes.styleNames.indexOf(name)));

  return nodes.starts[firsts.find((index) => index >= 0) ?? -1];
}

/** Returns what stops it. */
function follow(
  shown: Shown | undefined,
  show: (lit: Lit | undefined, target: Target | undefined) => void,
): () => void {
  let isStopped = false;

  const ask = latestOnly(async (target: Target | undefined) => {
    // Lights that went out the moment that the pointer left one pane would take away the element
    // that it is entering in the next, and with it the event.
    if (!target) await new Promise(requestAnimationFrame);

    try {
      const lights = target && (await compiler.call((api) => api.lights(target, shown)));

      if (!isStopped) show(target && lights && { ...lights, target }, target);
    } catch (error) {
      reportFault(error);
    }
  });

  const stop = effect(() => {
    const target = selected.value;

    ask(lastGood.value && (isSourceCompiled.value || target?.shown) ? target : undefined);
  });

  return () => {
    isStopped = true;
    stop();
  };
}
