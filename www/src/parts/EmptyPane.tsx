import type { JSX } from "preact";
import { language } from "../state/lower-down";
import { Notice } from "./Notice";

/** Says why a pane has nothing to show. */
export function EmptyPane(): JSX.Element {
  return <Notice message={language.value === "mbt" ? "pane-empty" : `lower-${language.value}`} />;
}
