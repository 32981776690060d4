/** Strata for scripts: compile a program and look at its layers, or run it. */

import load, {
  type Diagnostic,
  type Execution,
  type Options,
  Program,
  type Trap,
} from "../wasm/strata.js";

export type {
  Allocator,
  Call,
  Diagnostic,
  Execution,
  Language,
  Layer,
  Listing,
  Location,
  Options,
  Program,
  Status,
  Trap,
} from "../wasm/strata.js";

export interface RunOptions extends Options {
  /** All of the program's input. */
  stdin?: string | Uint8Array;
  /** What executes the RISC-V code. */
  engine?: "interpreter";
  /** Stops the program, and rejects the promise. */
  signal?: AbortSignal;
}

export interface RunResult {
  stdout: string;
  /** As from the `strata` command: 0 for success, 1 if the source has errors, 3 after a trap. */
  exitCode: number;
  instructions: number;
  diagnostics: Diagnostic[];
  trap?: Trap;
}

const EXIT_ERRORS = 1;
const EXIT_TRAP = 3;

/** Between slices the event loop gets a turn. */
const INSTRUCTIONS_PER_SLICE = 20_000_000;

let loading: Promise<unknown> | undefined;

/** Errors in the source do not reject the promise: they are among the program's `diagnostics`. */
export async function compile(source: string, options: Options = {}): Promise<Program> {
  if (typeof source !== "string") throw new TypeError("the source must be a string");

  loading ??= load();
  await loading;

  return new Program(source, options);
}

/** Compiles a program and runs it to its end in the RISC-V simulator. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  const { stdin = "", engine = "interpreter", signal, ...compileOptions } = options;

  if (engine !== "interpreter") throw new RangeError(`there is no engine \`${engine}\``);

  const program = await compile(source, compileOptions);
  const execution = program.start();

  try {
    execution.supplyInput(typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin);
    execution.endInput();

    const outcome = await runToEnd(execution, signal);

    return { diagnostics: program.diagnostics, instructions: execution.instructions, ...outcome };
  } finally {
    execution.free();
    program.free();
  }
}

type Outcome = Pick<RunResult, "stdout" | "exitCode"> & Partial<RunResult>;

async function runToEnd(execution: Execution, signal?: AbortSignal): Promise<Outcome> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let stdout = "";

  for (;;) {
    signal?.throwIfAborted();

    const status = execution.advance(INSTRUCTIONS_PER_SLICE);
    stdout += decoder.decode(execution.takeOutput(), { stream: status.kind === "running" });

    switch (status.kind) {
      case "finished":
        return { stdout, exitCode: status.exitCode };
      case "trapped":
        return { stdout, exitCode: EXIT_TRAP, trap: status.trap };
      case "rejected":
        return { stdout, exitCode: EXIT_ERRORS, diagnostics: status.diagnostics };
    }

    await new Promise((resume) => setTimeout(resume));
  }
}
