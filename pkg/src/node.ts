/** The entry point for Node, whose `fetch` cannot read the module from a file. */

import { readFileSync } from "node:fs";
import { initSync } from "../wasm/strata.js";

initSync({ module: readFileSync(new URL("../wasm/strata_bg.wasm", import.meta.url)) });

export * from "./index.js";
