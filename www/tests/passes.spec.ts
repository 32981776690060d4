import { type Explorer, expect, test } from "./explorer";

const PROGRAM = `fn main { println(sum(read_int(), read_int(), read_int())) }
// 合计 🙂
fn sum(n : Int, a : Int, b : Int) -> Int {
  let mut total = 0
  let mut i = 0
  while i < n {
    if i > 2 { total += a * b + a / b }
    i += 2 * 3
  }
  total
}`;

async function open(explorer: Explorer, source = PROGRAM) {
  await explorer.write(source);
  await explorer.page.getByRole("tab", { name: "Passes" }).click();

  const pane = explorer.pane("Passes");
  const steps = pane.getByRole("navigation", { name: "Steps" });

  return {
    pane,
    steps,
    step: (name: string) => steps.getByRole("button", { name: new RegExp(`^${name}:`) }),
    current: steps.locator("[aria-current]"),
    reason: pane.locator(".passes-reason"),
    before: pane.getByRole("figure", { name: /^Before/ }),
    after: pane.getByRole("figure", { name: /^After/ }),
  };
}

test("the timeline runs from desugaring to the back end, and idle steps fold away", async ({
  explorer,
}) => {
  const { steps, step, before, after } = await open(explorer);

  await expect(step("ssa")).toHaveText(/^ssa\d+<?\d+(\.\d+)?$/);
  await expect(step("allocate")).toBeAttached();
  await expect(step("desugar-matches")).toHaveCount(0);

  await steps
    .getByRole("button", { name: /changed nothing/ })
    .first()
    .click();
  await expect(step("desugar-matches")).toBeVisible();

  await step("desugar-loops").click();
  await expect(before.locator(".changed-from")).toContainText("While");
  await expect(after.locator(".changed-to")).toContainText("loop");
});

test("arrow keys move by step and by rewrite, with the reason and its source", async ({
  explorer,
  page,
}) => {
  const { pane, current, reason, before, after } = await open(explorer);

  await expect(current).toContainText("ssa");
  await expect(after.locator(".added").first()).toContainText("phi");

  await pane.getByRole("application", { name: "Timeline" }).press("ArrowDown");
  await expect(current).toContainText("constants");

  await page.keyboard.press("ArrowRight");
  await expect(reason).toContainText("Change 1 of");
  await expect(before.locator(".removed")).toHaveText([/mul 2, 3/]);
  await expect(after.locator(".changed-to")).toHaveText([/add v\d+, 6/]);
  await expect(explorer.editor.locator(".style-exact, .style-part")).toHaveText(["2", "*", "3"]);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(current).toContainText("ssa");
  await expect(reason).toContainText(/Change (\d+) of \1/);

  await explorer.button("Previous step").click();
  await expect(current).toContainText("lower");
});

test("a moved instruction is told apart, and a refusal says why not", async ({ explorer }) => {
  const { pane, step, reason, before, after } = await open(explorer);

  await step("hoist").click();
  await expect(before.locator(".moved-from")).toContainText([/^< .*mul/]);
  await expect(after.locator(".moved-to")).toContainText([/^> .*mul/]);

  await pane.locator(".passes-notes h3:text('Why not') + button").click();
  await expect(reason).toContainText("Why not, 1 of");
  await expect(after.locator(".subject")).toBeVisible();
});

test("the graph holds both sides, and nothing moves between them", async ({ explorer }) => {
  const { pane, step } = await open(explorer);
  const [left, came] = [
    pane.locator("svg .moved-from").first(),
    pane.locator("svg .moved-to").first(),
  ];

  await step("hoist").click();
  await explorer.button("Graph before").click();
  await expect(came).toHaveCSS("opacity", "0");

  const place = await left.boundingBox();

  await explorer.button("Graph after").click();
  await expect(came).toHaveCSS("opacity", "1");
  await expect(left).toHaveCSS("opacity", "0");
  expect(await left.boundingBox()).toEqual(place);

  await step("clean-up #3").click();
  await expect(pane.locator("svg .block.removed").first()).toBeAttached();
});

test("the chosen step outlasts an edit", async ({ explorer }) => {
  const { step, current, after } = await open(explorer);

  await step("hoist").click();
  await explorer.write(PROGRAM.replace("a * b", "a - b"));

  await expect(after.locator(".moved-to")).toContainText([/sub/]);
  await expect(current).toContainText("hoist");
});

test("a step with thousands of changes draws only the rows in view", async ({ explorer, page }) => {
  const body = "  x = x * 3 + read_int()\n".repeat(1500);
  const { pane, step, reason } = await open(
    explorer,
    `fn main {\n  let mut x = 0\n${body}  println(x)\n}`,
  );

  await step("lower").click();
  await page.keyboard.press("ArrowLeft");

  await expect(reason).toContainText(/Change (\d,\d+) of \1/);
  await expect(pane.locator(".passes-notes [aria-current]")).toBeInViewport();
  expect(await pane.locator(".passes-notes button, .row").count()).toBeLessThan(200);
});

test("the program runs as it stands after a step", async ({ explorer }) => {
  const { step } = await open(explorer, "fn main {\n  let six = 2 * 3\n  println(six * 7)\n}");

  await step("ssa").click();
  await explorer.button("Run from here").click();

  await expect(explorer.printed).toHaveText("42");
});
