import { Pencil } from "lucide-preact";
import type { JSX } from "preact";
import { isStale } from "../state/compilation";
import { editLowerDown, type LowerLanguage, language } from "../state/lower-down";
import { word } from "../wording";
import { IconButton } from "./IconButton";

/** Copies a layer of the whole program into the editor, if it lies below the source. */
export function EditButton({ layer }: { layer: LowerLanguage }): JSX.Element | null {
  if (language.value === layer || language.value === "asm") return null;

  return (
    <IconButton
      Icon={Pencil}
      label={word("lower-edit", { language: word(`language-${layer}`) })}
      disabled={isStale.value}
      onClick={() => editLowerDown(layer)}
    />
  );
}
