import "./options.css";

import type { Signal } from "@preact/signals";
import { SlidersHorizontal, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Choices, Options } from "strata/wasm";
import { IconButton } from "../../parts/IconButton";
import { compiler, reportFault } from "../../state/compilation";
import { word } from "../../wording";
import { isCustom } from "./configuration";
import { OptionsEditor } from "./OptionsEditor";

interface Props {
  options: Signal<Options>;
  /** Of the button and of the editor. */
  title: string;
}

/** Opens an editor of a set of options. It lies over the source, so the layers stay in sight. */
export function OptionsButton({ options, title }: Props): JSX.Element {
  const id = useId();
  const sheet = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [choices, setChoices] = useState<Choices>();

  const changed = word("options-changed");

  useEffect(() => {
    if (isOpen && !choices) compiler.call((api) => api.choices()).then(setChoices, reportFault);
  }, [isOpen, choices]);

  return (
    <>
      <button type="button" class="button options-button" popovertarget={id}>
        <SlidersHorizontal aria-hidden />
        {title}
        {isCustom(options.value) && (
          <span class="changed" role="img" aria-label={changed} title={changed} />
        )}
      </button>

      <div
        id={id}
        ref={sheet}
        class="options"
        popover="auto"
        role="dialog"
        aria-label={title}
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        <header>
          <h2>{title}</h2>
          <IconButton
            Icon={X}
            label={word("options-close")}
            onClick={() => sheet.current?.hidePopover()}
          />
        </header>

        {isOpen && choices && <OptionsEditor options={options} choices={choices} />}
      </div>
    </>
  );
}
