import type { Locator } from "@playwright/test";
import { type Explorer, expect, test } from "./explorer";

const exact = (pane: Locator) => pane.locator(".row:has(.style-exact), .row-exact");
const inSource = (explorer: Explorer, light: string) => explorer.editor.locator(`.style-${light}`);
const joined = async (pieces: Locator) => (await pieces.allTextContents()).join("").trim();

async function expectInSource(explorer: Explorer, light: string, text: string) {
  await expect.poll(() => joined(inSource(explorer, light))).toBe(text);
}

test("hovering over an expression lights it in every pane", async ({ explorer }) => {
  await explorer.editor.getByText("*", { exact: true }).hover();

  await expectInSource(explorer, "exact", "*");
  await expectInSource(explorer, "part", "3n");
  await expect(exact(explorer.pane("AST"))).toHaveText(/Binary \*/);
  await expect(exact(explorer.pane("AST"))).toBeInViewport();
  await expect(exact(explorer.pane("HIR"))).toHaveText(/3 \* n/);
  await expect(exact(explorer.pane("TIR")).first()).toHaveText(/mul|shl/);
  await expect(exact(explorer.pane("Machine IR")).last()).toHaveText(/%\d+ =/);
  await expect(exact(explorer.pane("RISC-V")).first()).toBeInViewport();
});

test("a click on a graph's row pins it, with its uses, until Escape", async ({
  explorer,
  page,
}) => {
  const graph = explorer.pane("TIR");

  await graph.locator(".line", { hasText: "phi" }).first().click();
  await explorer.pane("HIR").getByText("loop", { exact: true }).hover();

  await expect(graph.locator(".row-definition")).toHaveText(/phi/);
  await expect(graph.locator(".row-use").first()).toBeVisible();

  await page.keyboard.press("Escape");
  await expect(graph.locator(".row-definition")).toHaveCount(0);
});

test("inlined code lights its expression and its call, and a pin outlasts -O0", async ({
  explorer,
}) => {
  await explorer.write(
    "// 面积 😀\nfn square(x : Int) -> Int { x * x }\nfn f(n : Int) -> Int { square(n) - 1 }",
  );
  await explorer.pane("RISC-V").getByText("mulw").click();

  await expectInSource(explorer, "exact", "*");
  await expectInSource(explorer, "call", "square(n)");

  await explorer.button("-O0").click();
  await expect(explorer.pane("RISC-V")).toContainText("Nothing here comes from that");
  await expectInSource(explorer, "exact", "*");

  await explorer.editor.press("End");
  await explorer.editor.press(" ");
  await expect(inSource(explorer, "exact")).toHaveCount(0);
});

test("the caret of a listing moves by row and token, and Enter pins", async ({
  explorer,
  page,
}) => {
  await explorer.write("fn f(a : Int, b : Int) -> Int {\n  let c = a / b\n  c - a\n}");

  const code = explorer.pane("HIR").getByRole("listbox");
  await expect(code).toContainText("a / b");

  for (const key of ["Home", "ArrowDown", "ArrowRight"]) await code.press(key);

  await expect(code.locator(".caret")).toHaveText("c");
  await expect(code.locator(".style-definition")).toHaveText(["c"]);
  await expect(code.locator(".style-use")).toHaveText(["c"]);

  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter", "End"])
    await code.press(key);

  await expect(explorer.button("Pinned. Escape lets go.")).toBeVisible();
  await expectInSource(explorer, "exact", "/");

  await page.keyboard.press("Escape");
  await expect(inSource(explorer, "exact")).toHaveCount(0);
});

test("the editor's caret points, and shows a variable's uses", async ({ explorer, page }) => {
  await explorer.write("fn f(a : Int) -> Int {\n  let a = a + 1\n  a * a }");
  await expect(explorer.pane("HIR")).toContainText("a#2");

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");

  await expect(inSource(explorer, "use")).toHaveCount(2);
  await expect(inSource(explorer, "definition")).toHaveCount(1);

  await page.keyboard.press("Alt+Enter");
  await expect(explorer.button("Pinned. Escape lets go.")).toBeVisible();
});

test("the AST folds by mouse and by keyboard, and stays folded", async ({ explorer, page }) => {
  const tree = explorer.pane("AST").getByRole("tree");
  const loop = tree.getByRole("treeitem", { name: /^While/ });

  await loop.locator(".twisty").click();
  await expect(loop).toHaveAttribute("aria-expanded", "false");
  await expect(tree).not.toContainText("Binary");

  await explorer.editor.getByText("*", { exact: true }).hover();
  await expect(loop.locator(".hidden-nodes")).toHaveClass(/style-exact/);

  await tree.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(tree.getByRole("treeitem", { selected: true })).toHaveText(/Binary !=/);
  await expect(tree.getByRole("treeitem", { selected: true })).toHaveAttribute("aria-level", "4");

  for (let count = 0; count < 3; count++) await page.keyboard.press("ArrowLeft");
  await expect(loop).toHaveAttribute("aria-expanded", "false");

  await explorer.editor.getByText("start").last().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText("; let extra = 1");
  await expect(tree).toContainText("extra");
  await expect(loop).toHaveAttribute("aria-expanded", "false");
});

test("far into a long function, only the rows in view are drawn", async ({ explorer }) => {
  const steps = Array.from({ length: 2000 }, (_, index) => `  n = n * n + ${index}`);
  await explorer.write(`fn f(a : Int) -> Int {\n  let mut n = a\n${steps.join("\n")}\n  n ^ a }`);
  await expect(explorer.pane("HIR")).toContainText("n * n");

  await explorer.editor.getByText("^", { exact: true }).hover();

  await expect(exact(explorer.pane("RISC-V")).first()).toHaveText(/xor/);
  await expect(exact(explorer.pane("AST"))).toBeInViewport();
  expect(await explorer.pane("AST").getByRole("treeitem").count()).toBeLessThan(80);
});

test("the Machine IR is on virtual registers until the switch is on", async ({ explorer }) => {
  const pane = explorer.pane("Machine IR");

  await expect(pane).toContainText("phi");
  await pane.getByRole("switch", { name: "After register allocation" }).click();

  await expect(pane).not.toContainText("phi");
  await pane.getByText("ret", { exact: true }).first().hover();
  await expect(exact(explorer.pane("RISC-V")).first()).toHaveText(/ret/);
});
