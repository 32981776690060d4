import type { JSX } from "preact";
import type { Trap } from "strata/wasm";
import { Sentence } from "../../parts/Sentence";
import { SourceLink } from "../../parts/SourceLink";
import { word } from "../../wording";

const MAX_CALLS = 50;

/** Why the program stopped, and the calls that led there, innermost first. */
export function TrapReport({ trap }: { trap: Trap }): JSX.Element {
  const unlisted = trap.stack.slice(MAX_CALLS).reduce((sum, { times }) => sum + times, 0);

  return (
    <div class="trap" role="alert">
      <p class="headline">
        <Sentence text={trap.message} />
      </p>

      <ol aria-label={word("trap-stack")}>
        {trap.stack.slice(0, MAX_CALLS).map(({ name, at, times }, depth) => (
          <li key={depth}>
            <code>{name}</code> {at && <SourceLink at={at} />}{" "}
            {times > 1 && word("trap-repeated", { times })}
          </li>
        ))}
      </ol>

      {unlisted > 0 && <p>{word("trap-more-calls", { count: unlisted })}</p>}
    </div>
  );
}
