import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { compile, run } from "strata";

const DOUBLE = "fn main { println(read_int() * 2) }";

test("compile gives the text of a layer", async () => {
  const program = await compile("fn muladd(a: Int, b: Int, c: Int) -> Int { return a * b + c; }");

  assert.equal(program.succeeded, true);
  assert.match(program.emit("asm", "muladd"), /mulw.*\n\s*addw.*\n\s*ret/);
  assert.match(program.emit("dot"), /digraph/);
});

test("run reads input, prints and counts instructions", async () => {
  const optimised = await run(DOUBLE, { stdin: "21" });
  const plain = await run(DOUBLE, { stdin: new TextEncoder().encode("21"), opt: 0 });

  assert.deepEqual([optimised.stdout, optimised.exitCode], ["42\n", 0]);
  assert.equal(plain.stdout, "42\n");
  assert.ok(optimised.instructions > 0 && optimised.instructions <= plain.instructions);
});

for (const language of ["tir", "asm"]) {
  test(`emitted ${language} runs as source`, async () => {
    const text = (await compile(DOUBLE)).emit(language);

    assert.equal((await run(text, { language, stdin: "8" })).stdout, "16\n");
  });
}

for (const regalloc of ["linear", "graph"]) {
  test(`${regalloc} allocation spills when it is given few registers`, async () => {
    const source = `fn main {
      let a = read_int(); let b = read_int(); let c = read_int()
      println(a * b + c); println(a + b * c)
    }`;
    const roomy = await run(source, { regalloc, stdin: "2 3 4" });
    const tight = await run(source, { regalloc, regs: 3, stdin: "2 3 4" });

    assert.deepEqual([roomy.stdout, tight.stdout], ["10\n14\n", "10\n14\n"]);
    assert.match((await compile(source, { regalloc })).emit("asm"), /\bs2\b/);
    assert.doesNotMatch((await compile(source, { regalloc, regs: 3 })).emit("asm"), /\bs2\b/);
  });
}

test("errors are diagnostics, not exceptions", async () => {
  const { exitCode, diagnostics } = await run("fn main {\n  println(missing)\n}");

  assert.equal(exitCode, 1);
  assert.match(diagnostics[0].message, /`missing`/);
  assert.deepEqual(diagnostics[0].at, { start: 20, end: 27, line: 2, column: 11 });
});

test("a trap keeps the output and says where it happened", async () => {
  const result = await run("fn main {\n  println(1)\n  println(1 / read_int())\n}", { stdin: "0" });

  assert.deepEqual([result.stdout, result.exitCode], ["1\n", 3]);
  assert.deepEqual([result.trap.stack[0].name, result.trap.stack[0].at.line], ["main", 3]);
});

test("a signal stops an endless program", async () => {
  const endless = run("fn main { while true { } }", { signal: AbortSignal.timeout(20) });

  await assert.rejects(endless, { name: "TimeoutError" });
});

test("the passes can be chosen, and a compile can stop after any step", async () => {
  const source = "fn main { let mut n = read_int(); n += 1; println(n) }";
  const tir = async (options) => (await compile(source, options)).emit("tir");

  assert.equal(await tir({ passes: ["-ssa"] }), await tir({ opt: 0 }));
  assert.equal(await tir({ stopAfter: { name: "lower", run: 1 } }), await tir({ opt: 0 }));
  assert.notEqual(await tir({ passes: ["ssa"] }), await tir({ opt: 0 }));

  await assert.rejects(tir({ passes: ["polish"] }), /polish/);
  await assert.rejects(tir({ passes: ["-self-tail-calls"] }), /cannot be switched off/);
  await assert.rejects(tir({ passes: Array(201).fill("ssa") }), /at most 200/);
  await assert.rejects(tir({ stopAfter: { name: "ssa", run: 2 } }), /no run 2/);
});

test("wrong arguments are refused, and do no harm", async () => {
  await assert.rejects(compile(7), /string/);
  await assert.rejects(compile(DOUBLE, { opt: 7 }), /0, 1 or 2/);
  await assert.rejects(compile(DOUBLE, { regs: 2 }), /at least 3/);
  await assert.rejects(compile(DOUBLE, { regalloc: "lottery" }), /lottery/);
  await assert.rejects(run(DOUBLE, { language: "cobol" }), /cobol/);
  await assert.rejects(run(DOUBLE, { engine: "steam" }), /steam/);

  const program = await compile(DOUBLE);
  assert.throws(() => program.emit("bedrock"), /bedrock/);
  assert.match(program.emit("asm"), /main/);
});

test("the packed files hold the module and the types", () => {
  const [packed] = JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"]));
  const paths = packed.files.map(({ path }) => path);

  for (const path of ["dist/index.d.ts", "dist/node.js", "wasm/strata_bg.wasm", "README.md"]) {
    assert.ok(paths.includes(path), path);
  }
});
