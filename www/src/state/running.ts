/** Runs the program, a slice at a time, in a worker that the compiler does not share. */

import { batch, signal } from "@preact/signals";
import type { Status, StepName } from "strata/wasm";
import type { RunnerApi } from "../workers/runner.worker";
import { faultOf, Supervisor } from "../workers/supervisor";
import { loadWasm } from "../workers/wasm";
import { InputFeed } from "./input";
import { openPane } from "./panes";
import { view } from "./view";

const MAX_OUTPUT_CHARACTERS = 100_000;

export type RunStatus = Status | { kind: "idle" | "stopped" } | { kind: "failed"; reason: string };

export const status = signal<RunStatus>({ kind: "idle" });
export const instructions = signal(0);
export const output = signal("");
export const droppedCharacters = signal(0);

/** What the current run reads from, or `undefined` if no program is running. */
export const feed = signal<InputFeed | undefined>();

/** The step after which the latest run's program was left as it stood, if there is one. */
export const stoppedAfter = signal<StepName | undefined>();

const runner = newRunner();

export function newRunner(): Supervisor<RunnerApi> {
  return new Supervisor<RunnerApi>(
    () => new Worker(new URL("../workers/runner.worker.ts", import.meta.url), { type: "module" }),
    loadWasm,
  );
}

export function run(): Promise<void> {
  return start(undefined);
}

/** Runs the program as it stands after a step, whose first run is 1. Only required steps follow. */
export function runFromHere(name: string, run: number): Promise<void> {
  return start({ name, run });
}

async function start(stopAfter: StepName | undefined): Promise<void> {
  const input = new InputFeed(view.input);

  batch(() => {
    stop();
    openPane("output");
    feed.value = input;
    stoppedAfter.value = stopAfter;
    status.value = { kind: "running" };
    instructions.value = 0;
    output.value = "";
    droppedCharacters.value = 0;
  });

  try {
    finish(await execute(input));
  } catch (error) {
    const reason = faultOf(error);
    if (reason !== undefined) finish({ kind: "failed", reason });
  }
}

export function stop(): void {
  if (feed.value) finish({ kind: "stopped" });
}

async function execute(input: InputFeed): Promise<RunStatus> {
  const [source, stopAfter] = [view.source.value, stoppedAfter.value];
  const options = { ...view.options.value, ...(stopAfter && { stopAfter }) };

  await runner.call((api) => api.start(source, options));

  for (;;) {
    const slice = await runner.call((api) => api.advance());

    instructions.value = slice.instructions;
    print(slice.output);

    if (slice.status.kind === "waiting") await supplyInput(input);
    else if (slice.status.kind !== "running") return slice.status;
  }
}

async function supplyInput(input: InputFeed): Promise<void> {
  if (!input.isReady()) status.value = { kind: "waiting" };

  await runner.call(async (api) => {
    const { text, ended } = await input.next();
    await api.supply(text, ended);
  });

  status.value = { kind: "running" };
}

function print(text: string): void {
  const kept = text.slice(0, MAX_OUTPUT_CHARACTERS - output.value.length);

  output.value += kept;
  droppedCharacters.value += text.length - kept.length;
}

function finish(last: RunStatus): void {
  // Ending the worker interrupts it wherever it is, and is the only way to get its memory back.
  runner.terminate();

  batch(() => {
    feed.value?.end();
    feed.value = undefined;
    status.value = last;
  });
}
