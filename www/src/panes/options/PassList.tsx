import { ArrowDown, ArrowUp, GripVertical } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choices, PassChoice } from "strata/wasm";
import { IconButton } from "../../parts/IconButton";
import { Sentence } from "../../parts/Sentence";
import { word } from "../../wording";
import type { Entry } from "./configuration";

interface Props {
  entries: readonly Entry[];
  choices: Choices;
  onChange(entries: readonly Entry[]): void;
}

/** The passes in the order in which they run. Each can be switched off or moved. */
export function PassList({ entries, choices, onChange }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const [placed, setPlaced] = useState<{ name: string; index: number }>();

  // A pass may occur many times, so rows are known by their places, and the focus has to follow.
  useLayoutEffect(() => {
    if (placed) list.current?.children[placed.index]?.querySelector("input")?.focus();
  }, [placed]);

  function place(entry: Entry, index: number, others: readonly Entry[]): void {
    onChange(others.toSpliced(index, 0, entry));
    setPlaced({ name: entry.name, index });
  }

  function move(from: number, to: number): void {
    const entry = entries[from];

    if (entry && entries[to]) place(entry, to, entries.toSpliced(from, 1));
  }

  const dropSide = (index: number): string | undefined => {
    if (drag?.to !== index || drag.from === index) return undefined;

    return index < drag.from ? "above" : "below";
  };

  return (
    <>
      <h3>{word("options-passes")}</h3>
      <p class="hint">{word("options-passes.hint")}</p>

      <ol class="pass-list" ref={list} aria-label={word("options-passes")}>
        {entries.map((entry, index) => (
          <li
            key={index}
            draggable
            data-drop={dropSide(index)}
            onDragStart={() => setDrag({ from: index, to: index })}
            onDragEnd={() => setDrag(undefined)}
            onDragOver={(event) => {
              if (drag) event.preventDefault();
              if (drag && drag.to !== index) setDrag({ ...drag, to: index });
            }}
            onDrop={() => drag && move(drag.from, index)}
            onKeyDown={(event) => {
              const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
              if (step === undefined) return;

              event.preventDefault();

              if (event.altKey) move(index, index + step);
              else list.current?.children[index + step]?.querySelector("input")?.focus();
            }}
          >
            <PassRow
              entry={entry}
              pass={choices.passes.find(({ name }) => name === entry.name)}
              onSwitch={() => onChange(entries.with(index, { ...entry, isOn: !entry.isOn }))}
              onMove={(step) => move(index, index + step)}
            />
          </li>
        ))}
      </ol>

      <footer>
        <PassAdder
          passes={choices.passes}
          isFull={entries.length >= choices.mostPasses}
          onAdd={(name) => place({ name, isOn: true }, entries.length, entries)}
        />
        <p class="hint" role="status">
          {placed && entries[placed.index]?.name === placed.name && (
            <Sentence text={word("options-placed", { name: placed.name, at: placed.index + 1 })} />
          )}
        </p>
      </footer>
    </>
  );
}

interface RowProps {
  entry: Entry;
  pass: PassChoice | undefined;
  onSwitch(): void;
  onMove(step: number): void;
}

function PassRow({ entry: { name, isOn }, pass, onSwitch, onMove }: RowProps): JSX.Element {
  return (
    <>
      <GripVertical aria-hidden />

      <label>
        {/* A disabled box could not take the focus, which moving by keyboard needs. */}
        <input
          type="checkbox"
          checked={isOn}
          aria-disabled={pass?.required}
          onClick={(event) => (pass?.required ? event.preventDefault() : onSwitch())}
        />
        <span>
          <code>{name}</code> {pass?.required && <em>{word("options-required")}</em>}
        </span>
        <small>
          <Sentence text={pass?.purpose ?? ""} />
        </small>
      </label>

      <IconButton Icon={ArrowUp} label={word("options-up", { name })} onClick={() => onMove(-1)} />
      <IconButton
        Icon={ArrowDown}
        label={word("options-down", { name })}
        onClick={() => onMove(1)}
      />
    </>
  );
}

interface AdderProps {
  passes: readonly PassChoice[];
  isFull: boolean;
  onAdd(name: string): void;
}

function PassAdder({ passes, isFull, onAdd }: AdderProps): JSX.Element {
  const optional = passes.filter(({ required }) => !required);
  const [chosen, setChosen] = useState(optional[0]?.name ?? "");

  return (
    <div class="button-group">
      <select
        aria-label={word("options-add.which")}
        value={chosen}
        onChange={({ currentTarget }) => setChosen(currentTarget.value)}
      >
        {optional.map(({ name, purpose }) => (
          <option key={name} title={purpose}>
            {name}
          </option>
        ))}
      </select>
      <button type="button" class="button" disabled={isFull} onClick={() => onAdd(chosen)}>
        {word("options-add")}
      </button>
    </div>
  );
}
