/** What each allocator keeps track of. */

import type { JSX } from "preact";
import type { AllocationOutline, ColouringBooks, DrawnVertex, ScanBooks } from "strata/wasm";
import { word } from "../../wording";
import { colourOf, homeText, nameOf, pointing } from "./names";

interface Props<Books> {
  outline: AllocationOutline;
  books: Books;
}

const CIRCLE_RADIUS = 132;
const LARGEST_VERTEX = 19;
const LONGEST_LIST = 40;

export function Scan({ outline, books }: Props<ScanBooks>): JSX.Element {
  const lists =
    books.line === undefined ? [] : (["active", "inactive", "spilled", "waiting"] as const);
  const inUse = books.registers.filter(({ holders, isFixed }) => isFixed || holders.length > 0);

  return (
    <dl class="books">
      {lists.map((list) => (
        <div key={list}>
          <dt>{word(`registers-list.${list}`)}</dt>
          <Values outline={outline} values={books[list]} />
        </div>
      ))}

      {inUse.map(({ register, holders, isFixed }) => (
        <div key={homeText(register)} class="holder" {...colourOf(register)}>
          <dt>{homeText(register)}</dt>
          {isFixed ? (
            <dd>{word("registers-fixed")}</dd>
          ) : (
            <Values outline={outline} values={holders} />
          )}
        </div>
      ))}

      <div>
        <dt>{word("registers-list.free")}</dt>
        <dd>{books.registers.length - inUse.length}</dd>
      </div>
    </dl>
  );
}

export function Colouring({ outline, books }: Props<ColouringBooks>): JSX.Element {
  const { vertices, edges, seats, round, rounds } = books;
  const radius = Math.min(LARGEST_VERTEX, (Math.PI * CIRCLE_RADIUS) / Math.max(seats, 1));

  const centreOf = (vertex: DrawnVertex | undefined): [number, number] => {
    const angle = (2 * Math.PI * (vertex?.seat ?? 0)) / seats;

    return [CIRCLE_RADIUS * Math.sin(angle), -CIRCLE_RADIUS * Math.cos(angle)];
  };

  return (
    <dl class="books">
      <div>
        <dt>{word("registers-round", { round, rounds })}</dt>
        <dd>{word(books.isExcerpt ? "registers-graph.excerpt" : "registers-graph.legend")}</dd>
      </div>

      <svg
        class="interference"
        viewBox="-156 -156 312 312"
        role="img"
        aria-label={word("registers-graph")}
      >
        {edges.map(({ from, to, isCopy }, index) => (
          <path
            key={index}
            d={`M${centreOf(vertices[from])}L${centreOf(vertices[to])}`}
            data-copy={isCopy}
            data-aside={vertices[from]?.isSetAside || vertices[to]?.isSetAside}
            data-current={vertices[from]?.isCurrent || vertices[to]?.isCurrent}
          />
        ))}

        {vertices.map((vertex) => (
          <g
            key={vertex.seat}
            transform={`translate(${centreOf(vertex)}) scale(${radius / LARGEST_VERTEX})`}
          >
            <Vertex outline={outline} vertex={vertex} />
          </g>
        ))}
      </svg>

      <div>
        <dt>{word("registers-list.stack")}</dt>
        <Values outline={outline} values={books.stack.map(({ value }) => value)} />
      </div>
    </dl>
  );
}

function Vertex({
  outline,
  vertex,
}: {
  outline: AllocationOutline;
  vertex: DrawnVertex;
}): JSX.Element {
  const [value = 0, ...merged] = vertex.values;

  return (
    <g
      class="vertex"
      data-aside={vertex.isSetAside}
      data-current={vertex.isCurrent}
      {...colourOf(vertex.home)}
      {...pointing(outline, value)}
    >
      <title>{vertex.values.map((each) => nameOf(outline, each)).join(", ")}</title>
      <circle r={LARGEST_VERTEX} />
      <text y={-2}>{`%${value}${merged.length > 0 ? "+" : ""}`}</text>
      <text y={10}>{homeText(vertex.home)}</text>
    </g>
  );
}

function Values({
  outline,
  values,
}: {
  outline: AllocationOutline;
  values: number[];
}): JSX.Element {
  return (
    <dd>
      {values.length === 0 && word("registers-list.none")}
      {values.slice(0, LONGEST_LIST).map((value, index) => (
        <code key={index} {...pointing(outline, value)}>
          {nameOf(outline, value)}
        </code>
      ))}
      {values.length > LONGEST_LIST && "…"}
    </dd>
  );
}
