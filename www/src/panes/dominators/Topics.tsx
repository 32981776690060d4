import type { JSX } from "preact";
import type { DominatorGraphs } from "strata/wasm";
import { word } from "../../wording";
import type { Topic } from "../../workers/api/graphs";
import { choose } from "./choice";

/** More names than this are offered as a menu, and not as a button each. */
const MOST_BUTTONS = 12;

interface Props {
  graphs: DominatorGraphs;
  chosen: Topic | undefined;
}

export function Topics({ graphs, chosen }: Props): JSX.Element {
  return (
    <div class="dominators-topics">
      <Names kind="block" names={graphs.blocks} chosen={chosen} />
      <Names kind="variable" names={graphs.variables} chosen={chosen} />
    </div>
  );
}

interface NamesProps {
  kind: Topic["kind"];
  names: string[];
  chosen: Topic | undefined;
}

function Names({ kind, names, chosen }: NamesProps): JSX.Element {
  const label = word(`dominators-${kind}`);
  const current = chosen?.kind === kind ? chosen.name : "";
  const pick = (name: string): void => choose(name ? { kind, name } : undefined);

  const buttons = names.map((name) => (
    <button
      key={name}
      type="button"
      class="button small"
      aria-pressed={name === current}
      onClick={() => pick(name === current ? "" : name)}
    >
      {name}
    </button>
  ));

  return (
    <>
      <span aria-hidden>{label}</span>

      {names.length > MOST_BUTTONS ? (
        <select
          aria-label={label}
          value={current}
          onChange={({ currentTarget }) => pick(currentTarget.value)}
        >
          <option value="">{word("dominators-choose")}</option>
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      ) : (
        <fieldset aria-label={label}>{names.length ? buttons : word("dominators-none")}</fieldset>
      )}
    </>
  );
}
