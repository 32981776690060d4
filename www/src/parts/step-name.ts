import type { StepName } from "strata/wasm";
import { word } from "../wording";

/** A step's name as part of a sentence. */
export function nameStep({ name, run }: StepName): string {
  return word("step-name", { name, run });
}
