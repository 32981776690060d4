import type { Locator } from "@playwright/test";
import { type Explorer, expect, test } from "./explorer";

const COLLATZ = "25: 23\n26: 10\n27: 111\n28: 18\n";

const SQUARES = `fn square(n : Int) -> Int { n * n }
fn main {
  let count = read_int()
  for i = 0; i < count; i += 1 { println(square(i)) }
}`;

async function openOptions(explorer: Explorer, name = "Options"): Promise<Locator> {
  await explorer.page.getByRole("button", { name: new RegExp(`^${name}( changed)?$`) }).click();

  return explorer.page.getByRole("dialog", { name, exact: true });
}

async function openCompare(explorer: Explorer): Promise<Locator> {
  await explorer.page.getByRole("tab", { name: "Compare" }).click();

  return explorer.pane("Compare");
}

async function numberIn(locator: Locator): Promise<number> {
  await expect(locator).toContainText("Finished");

  return Number((await locator.innerText()).replace(/\D/g, ""));
}

test.describe("editing lower down", () => {
  test("TIR becomes the source, is checked in place, and runs", async ({ explorer, page }) => {
    await explorer.button("Edit the whole program as TIR").click();

    await expect(explorer.editor).toContainText("fn @steps");
    await expect(explorer.editor.locator(".style-label").first()).toHaveText("b0");
    await expect(explorer.pane("HIR")).toContainText("The source is TIR now");
    await expect(explorer.pane("RISC-V")).toContainText("mbt.steps:");

    await explorer.button("Run").click();
    await expect(explorer.printed).toHaveText(COLLATZ);

    await explorer.write("fn @f() -> i32 {\nb0:\n  return true\n}");
    await expect(page.getByRole("list", { name: "Problems" })).toContainText("Line 3");
    await expect(explorer.editor.locator(".cm-lintRange-error")).toContainText("return");

    await explorer.button("Back to MiniMoonBit").click();
    await expect(explorer.editor).toContainText("Halve an even number");
    await expect(explorer.pane("HIR")).toContainText("let mut count");
  });

  test("assembly becomes the source, is checked in place, and runs", async ({ explorer }) => {
    await explorer.button("Edit the whole program as TIR").click();
    await expect(explorer.pane("HIR")).toContainText("The source is TIR now");
    await explorer.button("Edit the whole program as assembly").click();

    await expect(explorer.editor.locator(".style-register").first()).toBeVisible();
    await expect(explorer.pane("TIR")).toContainText("The source is assembly now");
    await expect(explorer.button("Back to TIR")).toBeVisible();

    await explorer.button("Run").click();
    await expect(explorer.printed).toHaveText(COLLATZ);

    await explorer.write("minimbt_main:\n  li a0, 7\n  tial minimbt_print_int");
    await expect(explorer.editor.locator(".cm-lintRange-error")).toHaveText("tial");

    await explorer.run("minimbt_main:\n  li a0, 7\n  tail minimbt_print_int");
    await expect(explorer.printed).toHaveText("7");

    await explorer.button("Back to MiniMoonBit").click();
    await expect(explorer.editor).toContainText("Halve an even number");
  });

  test("undo and redo cross languages, by keyboard", async ({ explorer, page }) => {
    const hir = explorer.pane("HIR");

    await expect(hir).toContainText("let mut count");
    await explorer.button("Edit the whole program as assembly").press("Enter");
    await expect(explorer.editor).toBeFocused();
    await page.keyboard.type("# mine");

    await explorer.button("Back to MiniMoonBit").press("Enter");
    await expect(hir).toContainText("let mut count");

    await page.keyboard.press("ControlOrMeta+z");
    await expect(explorer.editor).toContainText("# mine");
    await expect(hir).toContainText("The source is assembly now");

    await page.keyboard.press("ControlOrMeta+z");
    await page.keyboard.press("ControlOrMeta+z");
    await expect(hir).toContainText("let mut count");
    await expect(explorer.button("Back to MiniMoonBit")).toBeHidden();

    await page.keyboard.press("ControlOrMeta+y");
    await explorer.button("Back to MiniMoonBit").press("Enter");
    await expect(explorer.editor).toContainText("Halve an even number");
  });
});

test.describe("the options editor", () => {
  test("passes are switched off, added, dragged and reset", async ({ explorer }) => {
    const assembly = explorer.pane("RISC-V");

    await explorer.write(SQUARES);
    await expect(assembly).toContainText("mbt.main");

    const options = await openOptions(explorer);
    const names = options.getByRole("listitem").locator("span > code");

    await options.getByRole("button", { name: "-O1" }).click();
    await expect(assembly).toContainText("mbt.square");

    await options.getByLabel("Pass to add").selectOption("inline");
    await options.getByRole("button", { name: "Add at the end" }).click();
    await expect(names.last()).toHaveText("inline");
    await expect(assembly).not.toContainText("mbt.square");

    await options.getByRole("checkbox", { name: /^inline/ }).uncheck();
    await expect(assembly).toContainText("mbt.square");

    await names.first().scrollIntoViewIfNeeded();
    await names.nth(2).dragTo(names.first());
    await expect(names.first()).toHaveText("constants");

    await options.getByRole("button", { name: "Run constants later" }).click();
    await expect(names.nth(1)).toHaveText("constants");

    await options.getByRole("button", { name: "Reset" }).click();
    await expect(names.last()).toHaveText("clean-up");
    await expect(explorer.button("Options")).toBeVisible();
  });

  test("it works by keyboard, and a required pass stays on", async ({ explorer, page }) => {
    await explorer.button("Options").press("Enter");

    const options = page.getByRole("dialog", { name: "Options" });
    const boxes = options.getByRole("checkbox");

    await boxes.first().press("Alt+ArrowDown");
    await page.keyboard.press("Alt+ArrowDown");
    await expect(boxes.nth(2)).toHaveAccessibleName(/^ssa .+/);
    await expect(boxes.nth(2)).toBeFocused();

    await page.keyboard.press("Space");
    await expect(boxes.nth(2)).not.toBeChecked();

    for (const key of ["ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
    await expect(boxes.first()).toHaveAccessibleName(/^self-tail-calls required/);
    await expect(boxes.first()).toBeFocused();
    await expect(boxes.first()).toBeChecked();

    await page.keyboard.press("Escape");
    await expect(options).toBeHidden();
    await expect(explorer.button("Options changed")).toBeFocused();

    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(explorer.printed).toHaveText(COLLATZ);
  });
});

test.describe("comparing", () => {
  test("lines are marked, and the counts are those of Run", async ({ explorer }) => {
    await explorer.write(SQUARES);
    await explorer.input.fill("30");

    const compare = await openCompare(explorer);

    await expect(compare).toContainText("A goes on with select and B with ssa");
    await expect(compare.locator(".only-a", { hasText: "mbt.square" })).toContainText("−");
    await expect(compare.locator(".only-b", { hasText: "mulw" })).toContainText("+");

    await compare.getByRole("button", { name: "TIR", exact: true }).press("Enter");
    await expect(compare.locator(".only-b", { hasText: "phi" }).first()).toBeVisible();

    await explorer.button("Count instructions").press("Enter");
    const a = await numberIn(compare.locator(".count").first());
    const b = await numberIn(compare.locator(".count").last());

    await expect(compare.getByRole("status")).toHaveText(
      `A executes ${(a / b).toFixed(2)} times as many as B.`,
    );

    await explorer.button("Run").click();
    expect(await numberIn(explorer.status)).toBe(b);

    await explorer.input.fill("31");
    await expect(compare.locator(".count")).toHaveCount(0);
  });

  test("the allocator and its registers part the pipelines late", async ({ explorer }) => {
    const compare = await openCompare(explorer);
    const options = await openOptions(explorer, "Options of A");

    await options.getByRole("button", { name: "-O2" }).click();
    await expect(compare).toContainText("Every step gives the same code");
    await expect(compare.locator(".only-a, .only-b")).toHaveCount(0);

    await options.getByRole("slider").press("Home");
    await expect(compare).toContainText("The pipelines part at allocate");

    await options.getByRole("slider").press("End");
    await expect(compare).toContainText("Every step gives the same code");

    await options.getByLabel("Allocator").selectOption("Graph colouring");
    await expect(compare).toContainText("The pipelines part at allocate");
  });

  test("an endless count can be stopped", async ({ explorer }) => {
    await explorer.write("fn main { while true { } }");

    const counts = (await openCompare(explorer)).locator(".count");

    await explorer.button("Count instructions").click();
    await expect(counts.last()).toContainText(/Running: [1-9]/);

    await explorer.button("Stop counting").click();
    await expect(counts).toHaveText([/Stopped after/, /Stopped after/]);
  });
});

test("Run from here runs the program as it stands after a step", async ({ explorer, page }) => {
  const steps = explorer.pane("Passes").getByRole("navigation", { name: "Steps" });
  const output = explorer.pane("Output");

  async function countAfter(step: string, start: (button: Locator) => Promise<void>) {
    await steps.getByRole("button", { name: new RegExp(`^${step}:`) }).click();
    await start(explorer.button("Run from here"));

    await expect(output).toContainText(`as it stands after ${step}`);
    await expect(explorer.printed).toHaveText(COLLATZ);

    return numberIn(explorer.status);
  }

  await page.getByRole("tab", { name: "Passes" }).click();

  const lowered = await countAfter("lower", (button) => button.click());
  const inSsaForm = await countAfter("ssa", (button) => button.press("Enter"));

  await explorer.button("Run").click();
  await expect(output).not.toContainText("as it stands");

  expect(await numberIn(explorer.status)).toBeLessThan(inSsaForm);
  expect(inSsaForm).toBeLessThan(lowered);
});
