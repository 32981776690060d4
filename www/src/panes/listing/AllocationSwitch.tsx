import type { JSX } from "preact";
import { view } from "../../state/view";
import { word } from "../../wording";

/** Chooses between the Machine IR before register allocation and after it. */
export function AllocationSwitch(): JSX.Element {
  const isOn = view.showsAllocated.value;

  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={isOn}
      title={word("mir-allocated.hint")}
      onClick={() => {
        view.showsAllocated.value = !isOn;
      }}
    >
      {word("mir-allocated")}
    </button>
  );
}
