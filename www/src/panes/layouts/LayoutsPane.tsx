import "./layouts.css";

import type { JSX } from "preact";
import type { LayoutDiagram, LayoutDiagrams } from "strata/wasm";
import { Notice } from "../../parts/Notice";
import { Sentence } from "../../parts/Sentence";
import { type Question, useListingQuery } from "../../state/query";
import { word } from "../../wording";
import { ObjectDrawing } from "./ObjectDrawing";

const askForLayouts: Question<LayoutDiagrams, string | null> = (api, name) =>
  api.layouts(name ?? undefined);

/** A diagram for each type, closure and box that the shown function uses. */
export function LayoutsPane(): JSX.Element | null {
  const reply = useListingQuery(askForLayouts);

  if (reply === undefined) return null;
  if (reply === null) return <Notice message="pane-empty" />;

  const { shown, leftOut } = reply.answer;
  const names = new Set(shown.map(({ name }) => name));

  if (shown.length + leftOut === 0) {
    return (
      <p class="notice">
        <Sentence text={word("layouts-none")} />
      </p>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard needs the focus to scroll it
    <div class="layouts" key={reply.functionName} tabIndex={0}>
      <p class="layouts-key">{word("layouts-key")}</p>

      <div class="layouts-cards">
        {shown.map((diagram) => (
          <Card key={diagram.name} diagram={diagram} drawn={names} />
        ))}
      </div>

      {leftOut > 0 && <p class="layouts-key">{word("layouts-left-out", { count: leftOut })}</p>}
    </div>
  );
}

function Card({ diagram, drawn }: { diagram: LayoutDiagram; drawn: Set<string> }): JSX.Element {
  const { name, kind, summary, objects } = diagram;

  return (
    <article class="layout-card" aria-label={name} tabIndex={-1}>
      <h3>
        <span>{kind}</span> <code>{name}</code>
      </h3>
      <p>
        <Sentence text={summary} />
      </p>

      {objects.map((object) => (
        <ObjectDrawing key={object.caption} object={object} drawn={drawn} onFollow={goToCard} />
      ))}
    </article>
  );
}

function goToCard(name: string): void {
  const card = document.querySelector<HTMLElement>(
    `.layout-card[aria-label="${CSS.escape(name)}"]`,
  );

  card?.focus();
  card?.scrollIntoView({ block: "nearest" });
}
