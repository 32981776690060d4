import "./source.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mountEditor } from "./editor";
import { LinkLegend } from "./LinkLegend";
import { Problems } from "./Problems";
import { WayBack } from "./WayBack";

export function SourcePane(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => (parent.current ? mountEditor(parent.current) : undefined), []);

  return (
    <>
      <WayBack />
      <div class="editor code" ref={parent} />
      <Problems />
      <LinkLegend />
    </>
  );
}
