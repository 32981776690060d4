import "./graph.css";

import { Maximize } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../parts/IconButton";
import { word } from "../../wording";
import { Camera } from "./camera";

/** A picture from Graphviz, which can be dragged and zoomed. */
export function GraphView({ svg, label }: { svg: string; label: string }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | null>(null);

  useLayoutEffect(() => {
    if (frame.current) camera.current = new Camera(frame.current);

    return () => camera.current?.dispose();
  }, []);

  useLayoutEffect(() => camera.current?.show(parsePicture(svg)), [svg]);

  return (
    <div class="graph">
      <div class="graph-frame" ref={frame} role="img" aria-label={label} />
      <IconButton Icon={Maximize} label={word("graph-fit")} onClick={() => camera.current?.fit()} />
    </div>
  );
}

function parsePicture(svg: string): SVGSVGElement {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg");
  if (!picture) throw new Error("Graphviz gave no picture");

  // Graphviz names each part in a title, which would show as a tooltip.
  for (const title of picture.querySelectorAll("title")) title.remove();

  return picture;
}
