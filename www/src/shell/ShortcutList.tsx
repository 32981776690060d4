import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../parts/IconButton";
import { Sentence } from "../parts/Sentence";
import { word } from "../wording";
import { isListOpen } from "./shortcuts";

/** Each entry is a `shortcut-ID` in the messages, whose `.keys` stand between backticks. */
const GROUPS = {
  anywhere: ["run", "next-pane", "maximise", "list"],
  layout: ["move", "resize", "tabs"],
  code: ["point", "pin", "zoom", "pan", "step"],
  editor: ["pin-source", "comment", "search", "undo", "leave-editor"],
};

export function ShortcutList(): JSX.Element | null {
  return isListOpen.value ? <Dialog /> : null;
}

function Dialog(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog
      class="shortcuts"
      ref={dialog}
      closedby="any"
      aria-label={word("shortcuts")}
      onClose={() => {
        isListOpen.value = false;
      }}
    >
      <header>
        <h2>{word("shortcuts")}</h2>
        <IconButton
          Icon={X}
          label={word("shortcuts.close")}
          onClick={() => dialog.current?.close()}
        />
      </header>

      <div class="shortcut-groups">
        {Object.entries(GROUPS).map(([group, ids]) => (
          <Group key={group} title={word(`shortcuts.${group}`)} ids={ids} />
        ))}
      </div>

      <p>{word("shortcuts.mac")}</p>
    </dialog>
  );
}

function Group({ title, ids }: { title: string; ids: string[] }): JSX.Element {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {ids.map((id) => (
          <div key={id}>
            <dt>{word(`shortcut-${id}`)}</dt>
            <dd>
              <Sentence text={word(`shortcut-${id}.keys`)} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
