import { expect, test } from "./explorer";

const LAYERS = ["AST", "HIR", "TIR", "Machine IR", "RISC-V"];

test("a typed program shows in all five layers, and runs", async ({ explorer, page }) => {
  await explorer.editor.press("ControlOrMeta+a");
  await page.keyboard.type("fn main {\nprintln(1234 + read_int())");

  await expect(explorer.editor.locator(".cm-line")).toHaveText([
    /^fn main \{$/,
    /^ {2}println\(1234 \+ read_int\(\)\)$/,
    /^\}$/,
  ]);
  await expect(explorer.editor.locator(".style-keyword")).toHaveText("fn");

  for (const layer of LAYERS) await expect(explorer.pane(layer)).toContainText("1234");
  await expect(
    explorer.pane("TIR").getByRole("application", { name: /graph of main/ }),
  ).toBeVisible();

  await explorer.input.fill("1");
  await explorer.button("Run").click();
  await expect(explorer.printed).toHaveText("1235");
  await expect(explorer.status).toHaveText(/Finished after \d+ instructions/);
});

test("the panes follow the caret, unless a function is chosen", async ({ explorer, page }) => {
  const assembly = explorer.pane("RISC-V");

  await explorer.write("fn one() -> Int { 111 }\nfn two() -> Int { 222 }\nfn main { }");
  await explorer.editor.getByText("111").click();
  await expect(assembly).toContainText("111");

  await page.keyboard.press("ArrowDown");
  await expect(assembly).toContainText("222");
  await expect(assembly).not.toContainText("111");

  await page.getByRole("combobox", { name: "Function" }).selectOption("one");
  await expect(assembly).toContainText("111");
});

test("the level changes the code", async ({ explorer }) => {
  await explorer.write("fn main { let six = 6; println(six * 107) }");
  await expect(explorer.pane("RISC-V")).toContainText("642");

  await explorer.button("-O0").click();
  await expect(explorer.pane("RISC-V")).toContainText("107");
});

test("the pipeline strip opens and closes panes", async ({ explorer }) => {
  for (const name of ["Tokens", "KNF", "Closures"]) {
    await explorer.button(name).click();
    await expect(explorer.pane(name)).toContainText("steps");

    await explorer.button(name).click();
    await expect(explorer.pane(name)).toBeHidden();
  }
});

test("a long listing draws only the rows in view", async ({ explorer }) => {
  const statements = Array.from({ length: 1500 }, (_, n) => `print_int(${10_000 + n})`);
  const hir = explorer.pane("HIR");

  await explorer.paste(`fn main {\n${statements.join("\n")}\n}`);
  await expect(hir).toContainText("10000");
  expect(await hir.locator(".row").count()).toBeLessThan(80);

  await hir.locator(".listing").press("End");
  await expect(hir.getByText("11499")).toBeInViewport();
});

test("errors are explained, and the last good code stays", async ({ explorer, page }) => {
  await explorer.write("fn main { println(777) }");
  await expect(explorer.pane("RISC-V")).toContainText("777");

  await explorer.write("// 面积 😀\nfn main { println(missing) }");
  const problems = page.getByRole("list", { name: "Problems" });

  await expect(problems).toContainText("Line 2, column 19");
  await expect(explorer.editor.locator(".cm-lintRange-error")).toHaveText("missing");
  await expect(explorer.pane("RISC-V")).toContainText(/Out of date.*777/s);

  await explorer.button("Run").click();
  await expect(explorer.status).toContainText("cannot run");

  await problems.getByRole("button", { name: /Line 2/ }).click();
  await page.keyboard.type("888");
  await expect(problems).toBeHidden();
  await expect(explorer.pane("RISC-V")).toContainText("888");
});

test("a program's text never becomes markup", async ({ explorer, page }) => {
  await explorer.run("fn main { println(\"<b id='loud'>&</b>\") }");

  await expect(explorer.printed).toHaveText("<b id='loud'>&</b>");
  await expect(explorer.pane("AST")).toContainText("<b id=");
  await expect(page.locator("#loud")).toHaveCount(0);
});

test("a compiler that breaks is replaced", async ({ explorer, page }) => {
  await expect(explorer.pane("RISC-V")).toContainText("steps");

  const worker = page.workers().find((each) => each.url().includes("compiler"));
  await worker.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new Error("broken on purpose");
    };
  });

  await explorer.editor.press("Space");
  await expect(page.getByRole("alert")).toContainText("broken on purpose");

  await explorer.write("fn main { println(555) }");
  await expect(explorer.pane("RISC-V")).toContainText("555");
  await expect(page.getByRole("alert")).toBeHidden();
});
