import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Allocator, Choices, Options } from "strata/wasm";
import { word } from "../../wording";
import { entriesOf, levelOf, reset, withEntries, withRegisters } from "./configuration";
import { LevelPicker } from "./LevelPicker";
import { PassList } from "./PassList";

interface Props {
  options: Signal<Options>;
  choices: Choices;
}

const ALLOCATORS: readonly Allocator[] = ["linear", "graph"];

/** Every change takes effect at once. */
export function OptionsEditor({ options, choices }: Props): JSX.Element {
  const level = levelOf(options.value);
  const ofLevel = choices.levels[level] ?? [];

  return (
    <>
      <div class="choices">
        <span>{word("options-level")}</span>
        <div class="button-group">
          <LevelPicker options={options} />
          <button
            type="button"
            class="button"
            title={word("options-reset.hint", { level })}
            onClick={() => {
              options.value = reset(options.value);
            }}
          >
            {word("options-reset")}
          </button>
        </div>

        <AllocatorPicker options={options} />
        <RegisterSlider options={options} choices={choices} />
      </div>

      <PassList
        entries={entriesOf(options.value, ofLevel)}
        choices={choices}
        onChange={(entries) => {
          options.value = withEntries(options.value, entries, ofLevel);
        }}
      />
    </>
  );
}

export function AllocatorPicker({ options }: Pick<Props, "options">): JSX.Element {
  return (
    <label class="setting">
      <span>{word("options-allocator")}</span>
      <select
        value={options.value.regalloc ?? "linear"}
        onChange={({ currentTarget }) => {
          options.value = { ...options.value, regalloc: currentTarget.value as Allocator };
        }}
      >
        {ALLOCATORS.map((allocator) => (
          <option key={allocator} value={allocator}>
            {word(`options-allocator.${allocator}`)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function RegisterSlider({ options, choices }: Props): JSX.Element {
  const { fewestRegisters, mostRegisters } = choices;
  const count = options.value.regs;
  const amount = count === undefined ? word("options-registers.all") : String(count);

  return (
    <label class="setting">
      <span>{word("options-registers")}</span>
      <span class="field">
        <input
          type="range"
          min={fewestRegisters}
          max={mostRegisters}
          value={count ?? mostRegisters}
          aria-valuetext={amount}
          onInput={({ currentTarget: { valueAsNumber: wanted } }) => {
            const limit = wanted < mostRegisters ? wanted : undefined;

            options.value = withRegisters(options.value, limit);
          }}
        />
        <b aria-hidden>{amount}</b>
      </span>
    </label>
  );
}
