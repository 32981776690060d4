/** Changes to a set of options. Each gives a new set, in which no default is spelled out. */

import type { Options } from "strata/wasm";

export type Level = NonNullable<Options["opt"]>;

export const DEFAULT_LEVEL: Level = 2;

/** One place in the list of passes. */
export interface Entry {
  name: string;
  isOn: boolean;
}

/** As `Options` spells a pass that keeps its place but does not run. */
const SWITCHED_OFF = "-";

export function levelOf(options: Options): Level {
  return options.opt ?? DEFAULT_LEVEL;
}

/** A level brings its own list of passes. */
export function withLevel({ passes: _, ...rest }: Options, opt: Level): Options {
  return { ...rest, opt };
}

export function withRegisters({ regs: _, ...rest }: Options, regs: number | undefined): Options {
  return regs === undefined ? rest : { ...rest, regs };
}

export function entriesOf(options: Options, ofLevel: readonly string[]): Entry[] {
  return (options.passes ?? ofLevel).map((text) => {
    const isOn = !text.startsWith(SWITCHED_OFF);

    return { name: isOn ? text : text.slice(SWITCHED_OFF.length), isOn };
  });
}

export function withEntries(
  { passes: _, ...rest }: Options,
  entries: readonly Entry[],
  ofLevel: readonly string[],
): Options {
  const passes = entries.map(({ name, isOn }) => (isOn ? name : SWITCHED_OFF + name));

  return passes.join() === ofLevel.join() ? rest : { ...rest, passes };
}

/** Whether anything differs from what the level alone would choose. */
export function isCustom({ passes, regalloc, regs }: Options): boolean {
  return passes !== undefined || regalloc === "graph" || regs !== undefined;
}

/** The level's own choices. The language belongs to the source, so it stays. */
export function reset({ passes: _, regalloc: __, regs: ___, ...rest }: Options): Options {
  return rest;
}
