import "./tabs.css";

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props<Id extends string> {
  label: string;
  ids: readonly Id[];
  selected: Id | undefined;
  titleOf(id: Id): string;
  onSelect(id: Id): void;
}

/** A row of tabs that is one stop for the Tab key. The arrow keys move within it. */
export function Tabs<Id extends string>(props: Props<Id>): JSX.Element {
  const { label, ids, selected, titleOf, onSelect } = props;
  const position = selected ? ids.indexOf(selected) : 0;
  const row = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    row.current?.children[position]?.scrollIntoView({ block: "nearest" });
  }, [position]);

  return (
    <div class="tabs" ref={row} role="tablist" aria-label={label} onKeyDown={moveAmongTabs}>
      {ids.map((id) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {titleOf(id)}
        </button>
      ))}
    </div>
  );
}

function moveAmongTabs(event: TargetedKeyboardEvent<HTMLElement>): void {
  const tabs = [...event.currentTarget.querySelectorAll("button")];
  const here = tabs.indexOf(event.target as HTMLButtonElement);
  const next = (here + 1) % tabs.length;
  const wanted = { ArrowLeft: here - 1, ArrowRight: next, Home: 0, End: -1 }[event.key];

  if (wanted === undefined) return;

  event.preventDefault();
  tabs.at(wanted)?.focus();
  tabs.at(wanted)?.click();
}
