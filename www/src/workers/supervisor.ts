import { type Remote, wrap } from "comlink";

/** What a call is rejected with when its worker was ended on purpose. */
class Terminated extends Error {}

/** What went wrong in a call, or `undefined` if it was only cut short by `terminate`. */
export function faultOf(error: unknown): string | undefined {
  if (error instanceof Terminated) return undefined;

  return error instanceof Error ? error.message : String(error);
}

interface Running<Api> {
  worker: Worker;
  api: Remote<Api>;
  prepared: Promise<void>;
  /** How to reject each call that has no answer yet. */
  pending: Set<(error: unknown) => void>;
}

/**
 * A worker that starts when it is first called and is replaced after any failure, because a wasm
 * instance cannot be trusted after a panic. Calls reach it in the order in which they were made.
 */
export class Supervisor<Api> {
  readonly #spawn: () => Worker;
  readonly #prepare: (api: Remote<Api>) => Promise<void>;
  #running: Running<Api> | undefined;

  constructor(spawn: () => Worker, prepare: (api: Remote<Api>) => Promise<void>) {
    this.#spawn = spawn;
    this.#prepare = prepare;
  }

  call<Answer>(request: (api: Remote<Api>) => Promise<Answer>): Promise<Answer> {
    this.#running ??= this.#start();
    const running = this.#running;

    return new Promise((resolve, reject) => {
      running.pending.add(reject);

      running.prepared
        .then(() => request(running.api))
        .then(resolve, (error: unknown) => this.#end(running, error))
        .finally(() => running.pending.delete(reject));
    });
  }

  /** Ends the worker at once. The next call starts another. */
  terminate(): void {
    if (this.#running) this.#end(this.#running, new Terminated());
  }

  #start(): Running<Api> {
    const worker = this.#spawn();
    const api = wrap<Api>(worker);
    const running: Running<Api> = { worker, api, prepared: this.#prepare(api), pending: new Set() };

    worker.addEventListener("error", (event) => {
      this.#end(running, new Error(event.message ?? "the worker could not be loaded"));
    });

    return running;
  }

  #end(running: Running<Api>, error: unknown): void {
    running.worker.terminate();
    if (this.#running === running) this.#running = undefined;

    for (const reject of running.pending) reject(error);
  }
}
