/** From DOT text to SVG, by Graphviz in a worker that is loaded when a graph is first shown. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Graph } from "../../workers/api/layers";
import type { GraphvizApi } from "../../workers/graphviz.worker";
import { latestOnly } from "../../workers/latest-only";
import { faultOf, Supervisor } from "../../workers/supervisor";
import { parsePicture } from "./picture";

/** A larger graph would take Graphviz many seconds, and be too small to read. */
const MAX_DOT_CHARACTERS = 400_000;

/** A layout that has taken this long is ended if another is wanted: a new worker costs less. */
const PATIENCE_MS = 1000;

export type Drawing =
  { kind: "picture"; picture: SVGSVGElement; name: string } | { kind: "too-large" | "failed" };

/** The latest drawing that is ready. It stays until the next one is. */
export function useDrawing(graph: Graph | undefined): Drawing | undefined {
  const [drawing, setDrawing] = useState<Drawing>();
  const painter = useMemo(() => new Painter(setDrawing), []);

  useEffect(() => {
    if (graph) painter.request(graph);
  }, [painter, graph]);

  useEffect(() => () => painter.stop(), [painter]);

  return drawing;
}

class Painter {
  readonly #graphviz = new Supervisor<GraphvizApi>(
    () =>
      new Worker(new URL("../../workers/graphviz.worker.ts", import.meta.url), { type: "module" }),
    (api) => api.load(),
  );

  readonly #enqueue: (graph: Graph) => void;
  #busy = false;
  #impatience: number | undefined;

  constructor(show: (drawing: Drawing) => void) {
    this.#enqueue = latestOnly(async (graph: Graph) => {
      const drawing = await this.#draw(graph);
      if (drawing) show(drawing);
    });
  }

  request(graph: Graph): void {
    if (this.#busy) this.#impatience ??= setTimeout(() => this.stop(), PATIENCE_MS);

    this.#enqueue(graph);
  }

  stop(): void {
    this.#graphviz.terminate();
  }

  async #draw({ name, dot, listing }: Graph): Promise<Drawing | undefined> {
    if (dot.length > MAX_DOT_CHARACTERS) return { kind: "too-large" };

    try {
      const svg = await this.#graphviz.call((api) => {
        this.#busy = true;
        return api.layOut(dot);
      });

      return { kind: "picture", picture: parsePicture(svg, listing), name };
    } catch (error) {
      return faultOf(error) === undefined ? undefined : { kind: "failed" };
    } finally {
      clearTimeout(this.#impatience);
      this.#impatience = undefined;
      this.#busy = false;
    }
  }
}
