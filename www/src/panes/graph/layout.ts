/** From DOT text to a picture, by Graphviz in a worker that is loaded when it is first needed. */

import { useEffect, useState } from "preact/hooks";
import type { Listing } from "strata/wasm";
import { pauseInTyping } from "../../state/typing";
import type { GraphvizApi } from "../../workers/graphviz.worker";
import { latestOnly } from "../../workers/latest-only";
import { faultOf, Supervisor } from "../../workers/supervisor";
import { type Picture, parsePicture } from "./picture";

/** A larger graph would take Graphviz many seconds, and the page too long to draw. */
export const MAX_DOT_LINES = 3000;

/** The page takes several frames to draw a larger graph, so that waits for a pause in typing. */
const QUICK_DOT_LINES = 400;

/** After this long a layout offers to stop, and is ended if another is wanted. */
const PATIENCE_MS = 1000;

export type Drawing =
  { kind: "picture"; picture: Picture; dot: string } | { kind: "too-large" | "failed" | "stopped" };

export interface Layout {
  /** The latest that is ready. It stays until the next one is. */
  drawing: Drawing | undefined;
  isSlow: boolean;
  stop(): void;
  retry(): void;
}

export function useDrawing(dot: string, listing: Listing | undefined): Layout {
  const [drawing, setDrawing] = useState<Drawing>();
  const [isSlow, setSlow] = useState(false);
  const [painter] = useState(() => new Painter(setDrawing, setSlow));

  useEffect(() => painter.request(dot, listing), [painter, dot, listing]);
  useEffect(() => () => painter.stop(), [painter]);

  return {
    drawing,
    isSlow,
    retry: () => {
      painter.stop();
      painter.request(dot, listing);
    },
    stop: () => {
      painter.stop();
      setDrawing({ kind: "stopped" });
    },
  };
}

/** A layout has a worker to itself, so that stopping it stops no other. Then it leaves it here. */
const idleWorkers: Supervisor<GraphvizApi>[] = [];

function newWorker(): Supervisor<GraphvizApi> {
  return new Supervisor<GraphvizApi>(
    () =>
      new Worker(new URL("../../workers/graphviz.worker.ts", import.meta.url), { type: "module" }),
    (api) => api.load(),
  );
}

class Painter {
  readonly #enqueue: (dot: string, listing: Listing | undefined) => void;
  readonly #reportSlow: (isSlow: boolean) => void;
  #worker: Supervisor<GraphvizApi> | undefined;
  /** The DOT of the latest request, unless it was stopped. */
  #wanted: string | undefined;
  #wantedText: string | undefined;
  /** The DOT whose layout has gone on for too long. */
  #overdue: string | undefined;

  constructor(show: (drawing: Drawing) => void, reportSlow: (isSlow: boolean) => void) {
    this.#reportSlow = reportSlow;

    this.#enqueue = latestOnly(async (dot: string, listing: Listing | undefined) => {
      const drawing = dot === this.#wanted && (await this.#draw(dot, listing));
      if (drawing) show(drawing);
    });
  }

  request(dot: string, listing: Listing | undefined): void {
    // Many edits change no code, and so need no new picture.
    if (dot === this.#wanted && listing?.text === this.#wantedText) return;

    this.#wanted = dot;
    this.#wantedText = listing?.text;
    this.#enqueue(dot, listing);
    this.#dropIfUnwanted();
  }

  stop(): void {
    this.#wanted = undefined;
    this.#worker?.terminate();
  }

  async #draw(dot: string, listing: Listing | undefined): Promise<Drawing | undefined> {
    const lineCount = dot.split("\n", MAX_DOT_LINES + 1).length;
    if (lineCount > MAX_DOT_LINES) return { kind: "too-large" };

    const worker = idleWorkers.pop() ?? newWorker();
    let patience: number | undefined;
    this.#worker = worker;

    try {
      const svg = await worker.call((api) => {
        patience = setTimeout(() => this.#losePatience(dot), PATIENCE_MS);
        return api.layOut(dot);
      });

      if (lineCount > QUICK_DOT_LINES) {
        clearTimeout(patience);
        await pauseInTyping();
        if (dot !== this.#wanted) return undefined;
      }

      return { kind: "picture", picture: parsePicture(svg, listing), dot };
    } catch (error) {
      return faultOf(error) === undefined ? undefined : { kind: "failed" };
    } finally {
      clearTimeout(patience);
      idleWorkers.push(worker);

      this.#worker = undefined;
      this.#overdue = undefined;
      this.#reportSlow(false);
    }
  }

  #losePatience(dot: string): void {
    this.#overdue = dot;
    this.#reportSlow(true);
    this.#dropIfUnwanted();
  }

  #dropIfUnwanted(): void {
    if (this.#overdue !== undefined && this.#overdue !== this.#wanted) this.#worker?.terminate();
  }
}
