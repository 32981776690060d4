import type { Locator } from "@playwright/test";
import { type Explorer, expect, test } from "./explorer";

const SUM = `fn main { println(sum(read_int(), read_int(), read_int())) }
fn sum(a : Int, b : Int, n : Int) -> Int {
  let mut total = 0
  let unused = a - b
  for i = 0; i < n; i += 1 {
    total += a * b + read_int() + b * a
  }
  total }`;

const SHAPES = `enum Tree { Leaf; Node(Tree, Double) }
struct Mixed { on : Bool; count : Int; trees : Array[Tree] }
fn main {
  let mixed = Mixed::{ on: true, count: 1, trees: [Leaf] }
  let mut n = 0
  fn next() { n += mixed.count; (n, "text") }
  let _ = next() }`;

async function writeSum(explorer: Explorer): Promise<void> {
  await explorer.write(SUM);
  await expect(explorer.pane("RISC-V")).toContainText("mbt.sum:");
}

function word(pane: Locator, text: string): Locator {
  return pane.getByText(text, { exact: true }).first();
}

async function expectApart(one: Locator, other: Locator): Promise<void> {
  const [a, b] = [await one.boundingBox(), await other.boundingBox()];

  expect(a && b && (a.y >= b.y + b.height || b.y >= a.y + a.height)).toBe(true);
}

test("the pointer explains an instruction, its encoding and a register", async ({ explorer }) => {
  await writeSum(explorer);

  const tooltip = explorer.page.getByRole("tooltip");
  const assembly = explorer.pane("RISC-V");

  await word(assembly, "addi").hover();
  await expect(tooltip).toContainText(/Sets sp to sp plus -\d+\..*prologue/);
  await expect(tooltip).toContainText(/0xf\w\w10113.*imm\[11:0\].*opcode0010011/);
  await expectApart(tooltip, word(assembly, "addi"));

  await word(assembly, "sp").hover();
  await expect(tooltip).toContainText(/x2.*stack pointer.*callee saves/);

  await word(explorer.pane("Machine IR"), "copy").hover();
  await expect(tooltip).toContainText(/Copies a0 into %0.*calling convention/);

  await explorer.pane("TIR").locator(".line", { hasText: "mul" }).hover();
  await expect(tooltip).toContainText(/Sets v\d+ to v\d+ times v\d+/);

  await explorer.page.keyboard.press("Escape");
  await expect(tooltip).toBeHidden();
});

test("the keyboard's caret explains a pseudo-instruction", async ({ explorer, page }) => {
  await explorer.write("fn main { }\nfn big() -> Int { 100000 }");
  await expect(explorer.pane("RISC-V")).toContainText("100000");

  await explorer.pane("RISC-V").getByRole("listbox").focus();
  for (let row = 0; row < 3; row++) await page.keyboard.press("ArrowDown");

  await expect(page.getByRole("tooltip")).toContainText(/these 2 real ones.*lui a0, 24.*addiw/);

  await page.keyboard.press("Tab");
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("pinning tells a life story, and moves no pane", async ({ explorer }) => {
  await writeSum(explorer);

  const inspector = explorer.pane("Inspector");
  const before = await explorer.pane("Source").boundingBox();

  await expect(inspector).toBeHidden();
  await explorer.editor.getByText("*").last().click();
  await explorer.button("Unfold the Inspector").click();
  await expect(inspector).toContainText(/b \* a.*Made.*Replaced.*Moved.*hoist.*Kept/);
  expect(await explorer.pane("Source").boundingBox()).toEqual(before);

  await word(explorer.editor, "-").click();
  await expect(inspector).toContainText(/a - b.*Deleted.*Nothing needs/);

  await explorer.button("Unpin").click();
  await expect(inspector).toBeHidden();
});

test("an entry of a story opens its step, by keyboard", async ({ explorer, page }) => {
  await writeSum(explorer);
  await explorer.pane("TIR").locator(".line", { hasText: "mul" }).click();
  await explorer.button("Unfold the Inspector").click();

  await explorer.pane("Inspector").getByRole("button", { name: /Moved/ }).focus();
  await page.keyboard.press("Enter");

  await expect(explorer.pane("Passes")).toContainText(/mul v\d+, v\d+ is the same on every turn/);
});

test("layouts are drawn to scale, and their pointers can be followed", async ({ explorer }) => {
  await explorer.page.getByRole("tab", { name: "Layouts" }).click();

  const pane = explorer.pane("Layouts");
  const card = (name: string): Locator => pane.getByRole("article", { name, exact: true });

  await expect(pane).toContainText("keeps nothing in memory");
  await explorer.write(SHAPES);

  const cells = card("Mixed").getByRole("listitem");
  await expect(cells).toHaveText([/\+0.*on Bool/, /\+1.*padding/, /\+4.*count/, /\+8.*trees/]);

  const widths = await cells.evaluateAll((all) =>
    all.map((it) => it.getBoundingClientRect().width),
  );
  expect(widths.map((width) => Math.round((8 * width) / (widths[3] ?? 0)))).toEqual([1, 3, 4, 8]);

  await card("Mixed").getByRole("button").click();
  await expect(card("Array[Tree]")).toBeFocused();

  await explorer.page.keyboard.press("Tab");
  await explorer.page.keyboard.press("Enter");
  await expect(card("Tree")).toBeFocused();
  await expect(card("Tree")).toContainText(/Leaf.*static data.*Node: 24 bytes/);

  for (const name of ["main.next", "Box[main.n]", "(Int, String)", "String"]) {
    await expect(card(name)).toBeAttached();
  }
});
