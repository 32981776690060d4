import type { JSX } from "preact";
import { word } from "../wording";

/** A quiet remark in a pane, given by its key in the catalogue. */
export function Notice({ message }: { message: string }): JSX.Element {
  return <p class="notice">{word(message)}</p>;
}
