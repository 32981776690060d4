import type { Locator } from "@playwright/test";
import { type Explorer, expect, test } from "./explorer";

async function boxOf(element: Locator) {
  const box = await element.boundingBox();

  return { ...box, right: box.x + box.width, bottom: box.y + box.height };
}

/** The panes as they stand on the screen: each column from the top, with `|` between columns. */
async function arrangementOf({ page }: Explorer) {
  const panes = await page
    .locator(".pane:visible")
    .evaluateAll((all) => all.map((it) => [it.offsetLeft, it.offsetTop, it.dataset.pane]));

  panes.sort(([left, top], [otherLeft, otherTop]) => left - otherLeft || top - otherTop);

  return panes
    .map(([left, , id], index) => (index > 0 && left !== panes[index - 1][0] ? `| ${id}` : id))
    .join(" ");
}

function expectArrangement(explorer: Explorer, expected: string) {
  return expect.poll(() => arrangementOf(explorer)).toBe(expected);
}

async function drag({ page }: Explorer, handle: Locator, x: number, y: number) {
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
}

const FIRST = "source output | ast hir | tir | mir asm";

test("the first visit shows every layer, a whole readable graph and a hint", async ({
  explorer,
  page,
}) => {
  await expectArrangement(explorer, FIRST);
  await expect(page.getByRole("note")).toContainText("Point at an expression");

  const blocks = explorer.pane("TIR").locator(".node");

  await expect(blocks.first()).toBeVisible();
  for (const block of await blocks.all()) await expect(block).toBeInViewport({ ratio: 0.99 });

  const fontSize = await blocks
    .locator("text")
    .first()
    .evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);

  expect(fontSize).toBeGreaterThan(10);
});

test("the strip gives each stage's time and size, and follows the program", async ({
  explorer,
}) => {
  const stages = "Tokens, AST, HIR, KNF, Closures, TIR, Machine IR, RISC-V, C, LLVM IR";

  for (const stage of stages.split(", ")) {
    await expect(explorer.button(stage)).toContainText(/\d ms · \d+ lines$/);
  }

  await explorer.write("fn main { }");
  await expect(explorer.button("Source")).toHaveText("Source1 line");
  await expect(explorer.button("Tokens")).toContainText("· 5 lines");
});

test("C and LLVM IR open from the strip, and a pane reopens where it was", async ({ explorer }) => {
  await explorer.button("C").click();
  await explorer.button("LLVM IR").press("Enter");

  await expect(explorer.pane("C")).toContainText("int32_t");
  await expect(explorer.pane("LLVM IR")).toContainText("define");
  await expectArrangement(explorer, `${FIRST} | c llvm`);

  for (const pane of ["C", "LLVM IR", "AST", "TIR"]) await explorer.button(`Close ${pane}`).click();
  await expectArrangement(explorer, "source output | hir | mir asm");

  await explorer.button("AST").click();
  await explorer.page.getByRole("combobox", { name: "Add a pane" }).selectOption("TIR");
  await expectArrangement(explorer, FIRST);
});

test("with every pane closed the page says so, and panes can be opened", async ({ explorer }) => {
  for (const pane of ["Source", "Output", "AST", "HIR", "TIR", "Machine IR", "RISC-V"]) {
    await explorer.button(pane).click();
  }
  await expect(explorer.page.getByRole("main")).toContainText("Every pane is closed");

  await explorer.button("HIR").click();
  await explorer.button("Source").click();
  await expectArrangement(explorer, "source | hir");
});

test("panes are resized by mouse and by keyboard, but never to nothing", async ({
  explorer,
  page,
}) => {
  const source = explorer.pane("Source");
  const graphBefore = await boxOf(explorer.pane("TIR"));

  await drag(explorer, page.getByRole("separator", { name: "Width of Source" }), 500, 400);
  await page.mouse.up();
  expect(Math.abs((await boxOf(source)).right - 500)).toBeLessThan(8);
  expect((await boxOf(explorer.pane("TIR"))).x).toBeCloseTo(graphBefore.x, -1);

  const divider = page.getByRole("separator", { name: "Height of Source" });
  const { height } = await boxOf(source);

  await divider.press("ArrowUp");
  await expect(divider).toHaveAttribute("aria-valuenow", "68");
  expect((await boxOf(source)).height).toBeLessThan(height);

  await drag(explorer, divider, 200, 899);
  await page.mouse.up();
  expect((await boxOf(explorer.pane("Output"))).height).toBeGreaterThan(40);

  await explorer.button("Reset the layout").click();
  await expect(divider).toHaveAttribute("aria-valuenow", "70");
});

test("a pane is moved by dragging its title, and Escape calls that off", async ({
  explorer,
  page,
}) => {
  const graph = await boxOf(explorer.pane("TIR"));

  await drag(explorer, explorer.button("Move AST"), graph.x + graph.width / 2, graph.bottom - 20);
  await expect(page.locator(".drop-preview")).toHaveText("AST");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expectArrangement(explorer, FIRST);

  await drag(explorer, explorer.button("Move AST"), graph.x + graph.width / 2, graph.bottom - 20);
  await page.mouse.up();
  await expectArrangement(explorer, "source output | hir | tir ast | mir asm");

  await drag(explorer, explorer.button("Move RISC-V"), 20, 300);
  await page.mouse.up();
  await expectArrangement(explorer, "asm | source output | hir | tir ast | mir");
});

test("a pane is moved by the arrow keys, and keeps its state", async ({ explorer, page }) => {
  await explorer.write("fn main { }");
  await explorer.button("Move Source").focus();

  for (const [key, expected] of [
    ["ArrowLeft", "source | output | ast hir | tir | mir asm"],
    ["ArrowLeft", "source | output | ast hir | tir | mir asm"],
    ["ArrowRight", "output source | ast hir | tir | mir asm"],
    ["ArrowRight", "output | source | ast hir | tir | mir asm"],
    ["ArrowRight", "output | ast hir source | tir | mir asm"],
    ["ArrowUp", "output | ast source hir | tir | mir asm"],
  ]) {
    await page.keyboard.press(key);
    await expectArrangement(explorer, expected);
  }
  await expect(page.getByText("Source is in column 2, row 2.")).toBeAttached();

  await explorer.editor.press("ControlOrMeta+z");
  await expect(explorer.editor).toContainText("fn steps");
});

test("a pane is maximised by mouse and by keyboard", async ({ explorer, page }) => {
  await explorer.button("Maximise TIR").click();
  await expectArrangement(explorer, "tir");
  expect((await boxOf(explorer.pane("TIR"))).width).toBeGreaterThan(1400);

  await page.getByRole("tab", { name: "HIR" }).click();
  await explorer.button("Put HIR back").click();
  await expectArrangement(explorer, FIRST);

  await explorer.button("Move AST").dblclick();
  await expectArrangement(explorer, "ast");
  await explorer.button("Put AST back").click();

  await explorer.editor.press("ControlOrMeta+Shift+Enter");
  await expectArrangement(explorer, "source");
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
  await expectArrangement(explorer, FIRST);
  await expect(explorer.editor).toBeFocused();
});

test("F6 goes from pane to pane, and F1 lists the shortcuts", async ({ explorer, page }) => {
  const focused = page.locator(".pane:focus-within");

  await explorer.editor.press("Shift+F6");
  await expect(focused).toHaveAccessibleName("RISC-V");
  await page.keyboard.press("F6");
  await expect(explorer.editor).toBeFocused();

  await page.keyboard.press("F1");
  await expect(page.getByRole("dialog")).toContainText("Run the program");
  await page.keyboard.press("Escape");
  await expect(explorer.editor).toBeFocused();

  await explorer.button("Keyboard shortcuts").click();
  await explorer.button("Close the list").click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("each arrangement has a hint, and keeps its own layout", async ({ explorer, page }) => {
  const tabs = page.getByRole("tablist", { name: "Views" }).getByRole("tab");
  const hints = new Set();

  await explorer.button("Close AST").click();
  await tabs.first().focus();

  for (const tab of await tabs.all()) {
    await expect(tab).toHaveAttribute("aria-selected", "true");
    hints.add(await page.getByRole("note").textContent());
    await page.keyboard.press("ArrowRight");
  }

  expect(hints.size).toBe(await tabs.count());
  await expectArrangement(explorer, "source output | hir | tir | mir asm");
});

test("listings can show the whole program", async ({ explorer, page }) => {
  const picker = page.getByRole("combobox", { name: "Function" });

  await explorer.write("fn one() -> Int { 111 }\nfn two() -> Int { 222 }\nfn main { }");
  await picker.selectOption("Whole program");

  for (const layer of ["AST", "HIR", "Machine IR", "RISC-V"]) {
    await expect(explorer.pane(layer)).toContainText(/111.*222/s);
  }

  await picker.selectOption("two");
  await expect(explorer.pane("HIR")).not.toContainText("111");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("the panes are tabs", async ({ explorer, page }) => {
    const tab = (name: string) => page.getByRole("tab", { name, exact: true });

    await expectArrangement(explorer, "source");
    await explorer.write("fn main { println(4321) }");

    await tab("HIR").tap();
    await expectArrangement(explorer, "hir");
    await expect(explorer.pane("HIR")).toContainText("4321");

    await tab("HIR").press("ArrowRight");
    await expectArrangement(explorer, "tir");

    await explorer.button("LLVM IR").tap();
    await expect(tab("LLVM IR")).toBeInViewport({ ratio: 0.9 });

    await explorer.button("Run").tap();
    await expect(explorer.printed).toHaveText("4321");

    const size = await page.evaluate(() => [document.body.scrollWidth, document.body.scrollHeight]);
    expect(size).toEqual([390, 844]);

    await tab("Source").tap();
    await explorer.editor.press("ControlOrMeta+z");
    await expect(explorer.editor).toContainText("fn steps");
  });

  test("the hint says when the panes are out of date", async ({ explorer, page }) => {
    await expect(explorer.button("AST")).toContainText("lines");
    await explorer.write("fn main {");
    await page.getByRole("tab", { name: "HIR" }).tap();

    await expect(explorer.pane("HIR")).toContainText(/Out of date.*steps/s);
    await expect(page.getByRole("note")).toContainText("The program has errors");
  });
});
