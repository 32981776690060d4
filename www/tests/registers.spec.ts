import { expect, test } from "./explorer";

const CROWDED = `fn crowded(a: Int, b: Int, c: Int) -> Int {
  let (p, q, r, s, t) = (a * b, b * c, c * a, a + b, b + c)
  p * q + r * s + t * a + b * c / (p | 1) + q * t + r
}`;

test.beforeEach(async ({ explorer, page }) => {
  await explorer.write(CROWDED);
  await page.getByRole("tab", { name: "Registers" }).click();
  await expect(explorer.pane("Registers")).toContainText("crowded");
});

test("linear scan steps by mouse and by keyboard", async ({ explorer, page }) => {
  const pane = explorer.pane("Registers");

  await explorer.button("First step").click();
  await expect(pane.getByRole("status")).toContainText("Step 1 of");
  await expect(pane.locator(".scan-line")).toBeAttached();
  await expect(pane.locator(".segment[data-home=undecided]").first()).toBeVisible();

  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(pane.getByRole("status")).toContainText("Step 3 of");

  await explorer.button("Last step").click();
  await expect(pane.locator(".segment[data-home=undecided]")).toHaveCount(0);
});

test("fewer registers bring spills", async ({ explorer }) => {
  const pane = explorer.pane("Registers");
  await expect(pane).toContainText("Spills: 0 stores");

  await pane.getByRole("slider").press("Home");
  await expect(pane).toContainText(/Spills: [1-9]/);
  await expect(pane.locator(".segment[data-home=stack]").first()).toBeAttached();
});

test("the interference graph is taken apart and then coloured", async ({ explorer }) => {
  const pane = explorer.pane("Registers");
  const graph = pane.getByRole("img", { name: "Interference graph" });

  await pane.getByRole("combobox").selectOption("graph");
  await expect(graph.locator(".vertex[data-home=register]").first()).toBeVisible();
  await expect(graph.locator(".vertex[data-home=undecided]")).toHaveCount(0);

  await explorer.button("First step").click();
  await expect(graph.locator(".vertex[data-home=undecided]").first()).toBeVisible();
});
