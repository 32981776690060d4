/** Lays out graphs. A layout can take seconds, so it has a worker that can be ended. */

import { instance, type Viz } from "@viz-js/viz";
import { expose } from "comlink";

let graphviz: Viz;

const api = {
  async load(): Promise<void> {
    graphviz = await instance();
  },

  layOut(dot: string): string {
    return graphviz.renderString(dot, { format: "svg" });
  },
};

export type GraphvizApi = typeof api;

expose(api);
