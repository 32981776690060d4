import "./graph.css";

import { Maximize } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../../parts/IconButton";
import { word } from "../../wording";
import { Camera } from "./camera";

interface Props {
  picture: SVGSVGElement;
  label: string;
}

/** A picture from Graphviz, which can be dragged and zoomed. */
export function GraphView({ picture, label }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const camera = useRef<Camera | null>(null);

  useLayoutEffect(() => {
    if (frame.current) camera.current = new Camera(frame.current);

    return () => camera.current?.dispose();
  }, []);

  useLayoutEffect(() => camera.current?.show(picture), [picture]);

  return (
    <div class="graph">
      <div class="graph-frame" ref={frame} role="img" aria-label={label} />
      <IconButton Icon={Maximize} label={word("graph-fit")} onClick={() => camera.current?.fit()} />
    </div>
  );
}
