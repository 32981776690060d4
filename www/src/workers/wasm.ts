import address from "strata/strata.wasm?url";

/** Downloaded and compiled once, however many workers use it. */
const compiled = WebAssembly.compileStreaming(fetch(address));

export async function loadWasm(worker: {
  load(module: WebAssembly.Module): Promise<void>;
}): Promise<void> {
  await worker.load(await compiled);
}
