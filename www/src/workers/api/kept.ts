import type { Program } from "strata/wasm";

/** The last program that had no errors. Every question to the worker is about it. */
export const kept: { program: Program | undefined } = { program: undefined };
