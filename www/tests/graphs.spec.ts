import type { Locator, Page } from "@playwright/test";
import { type Explorer, expect, test } from "./explorer";

const LOOP = `fn main {
  let mut n = read_int()
  while n != 1 {
    let half = n / 2
    if n % 2 == 0 { n = half } else { n = 3 * n + 1 }
    println(n)
  }
}`;

function branches(count: number): string {
  const line = (index: number) => `  if read_int() > ${index} { println(${7000 + index}) }\n`;

  return `fn main {\n${Array.from({ length: count }, (_, index) => line(index)).join("")}}`;
}

function graphOf(pane: Locator, name = "main") {
  return pane.getByRole("application", { name: `Control-flow graph of ${name}` });
}

async function cameraOf(graph: Locator) {
  return graph.locator("svg").evaluate((svg) => {
    const { a, e, f } = new DOMMatrix(getComputedStyle(svg).transform);

    return { scale: a, x: e, y: f };
  });
}

/** The labels of the blocks that match a selector. */
async function labels(graph: Locator, selector: string) {
  const lines = await graph.locator(`.block${selector} .line`).allTextContents();

  return lines.flatMap((line) => line.match(/^b\d+(?=:)/) ?? []).sort();
}

async function openDominators(explorer: Explorer, page: Page) {
  await explorer.write(LOOP);
  await page.getByRole("tab", { name: "Dominators" }).click();

  const pane = explorer.pane("Dominators");
  const tree = pane.getByRole("application", { name: "Dominator tree of main" });

  await expect(graphOf(pane)).toContainText("write half");
  await expect(tree).toContainText("DF {b1}");

  return { pane, graph: graphOf(pane), tree };
}

test("both layers are graphs, with branches and loops marked", async ({ explorer }) => {
  await explorer.write(LOOP);
  await explorer.button("Show as a graph").click();

  for (const pane of [explorer.pane("TIR"), explorer.pane("Machine IR")]) {
    await expect(graphOf(pane).locator(".edge.true").first()).toHaveText("true");
    await expect(graphOf(pane).locator(".edge.false").first()).toHaveText("false");
    await expect(graphOf(pane).locator(".loop-header")).toHaveCount(1);
    await expect(pane.getByRole("list", { name: "Legend" })).toContainText("back edge");

    await pane.getByRole("button", { name: "Show the DOT text" }).click();
    await expect(pane.getByRole("textbox", { name: "DOT text" })).toHaveValue(/^digraph.*back/s);
  }
});

test("the mouse, the keys and fingers pan, zoom and fit", async ({ explorer, page }) => {
  const graph = graphOf(explorer.pane("TIR"), "steps");

  await graph.press("0");
  const fitted = await cameraOf(graph);

  await graph.press("+");
  expect((await cameraOf(graph)).scale).toBeGreaterThan(fitted.scale);
  await graph.press("0");
  await graph.press("Shift+ArrowDown");
  expect((await cameraOf(graph)).y).toBeLessThan(fitted.y);

  await explorer.button("Fit the whole graph").click();
  expect(await cameraOf(graph)).toEqual(fitted);

  const { x, y } = (await graph.boundingBox()) ?? { x: 0, y: 0 };
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 100);
  await page.mouse.up();
  expect((await cameraOf(graph)).x).toBeCloseTo(fitted.x + 50, 1);

  await page.mouse.wheel(0, 200);
  await expect.poll(async () => (await cameraOf(graph)).scale).toBeLessThan(fitted.scale);

  await graph.press("0");
  const device = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [0, 1].map((id) => ({ id, x: x + 100 + id * gap, y: y + 100 }));

  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(50) });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
  await expect.poll(async () => (await cameraOf(graph)).scale).toBeCloseTo(2 * fitted.scale, 1);
});

test("a large graph opens readable at its entry, and follows the caret", async ({ explorer }) => {
  const graph = graphOf(explorer.pane("TIR"));

  await explorer.write(branches(30));
  await expect(graph).toContainText("7029");
  await expect(graph.locator(".line").filter({ hasText: "fn @main" })).toBeInViewport();
  expect((await cameraOf(graph)).scale).toBeGreaterThan(0.7);

  const last = graph.locator(".line").filter({ hasText: "return" }).last();
  await expect(last).not.toBeInViewport();
  await graph.press("End");
  await expect(graph.locator("[data-caret]")).toBeInViewport();
  await expect(last).toBeInViewport();
});

test("a graph that is too large says so, and is shown as text", async ({ explorer }) => {
  const pane = explorer.pane("TIR");

  await explorer.write(branches(400));
  await expect(pane.getByRole("status")).toContainText("too large to draw");
  await expect(pane).toContainText("7000");
  await expect(graphOf(pane)).toHaveCount(0);
});

test("a slow layout can be stopped and tried again", async ({ explorer, page }) => {
  const pane = explorer.pane("TIR");
  const hang = `addEventListener("message", ({ data }) => { while (data.path[0] === "layOut"); });`;

  await page.route(/graphviz\.worker/, async (route) => {
    const response = await route.fetch();

    await route.fulfill({ response, body: hang + (await response.text()) });
  });
  await page.reload();

  await explorer.button("Stop the layout").click();
  await expect(pane.getByRole("status")).toContainText("stopped");
  await expect(pane).toContainText("phi");

  await page.unrouteAll();
  await explorer.button("Draw it").click();
  await expect(graphOf(pane, "steps")).toContainText("phi");
});

test("a block shows what it dominates, by mouse or keyboard", async ({ explorer, page }) => {
  const { pane, graph, tree } = await openDominators(explorer, page);

  await graph.getByText("write half").click();
  await expect(pane.getByRole("log")).toContainText("Its frontier is {b1}");

  for (const picture of [graph, tree]) {
    expect(await labels(picture, ".role-dominated")).toEqual(["b5", "b6", "b7"]);
    expect(await labels(picture, ".role-frontier")).toEqual(["b1"]);
    await expect(picture.locator(".tag.role-frontier")).toHaveText("dominator, frontier");
  }

  await tree.press("ArrowDown");
  await tree.press("Enter");
  await expect(pane.getByRole("log")).toContainText("b0 is the entry");

  await tree.press("Escape");
  await expect(pane).toContainText("One block dominates another");
});

test("a variable's frontier grows, and phis are placed or pruned", async ({ explorer, page }) => {
  const { pane, graph } = await openDominators(explorer, page);
  const said = pane.getByRole("log").locator("p").last();
  const slider = pane.getByRole("slider", { name: "Step" });

  await explorer.button("n").click();
  await expect(said).toContainText("n is assigned in {b0, b6, b7}");
  await expect(graph.locator(".line.in-focus")).toHaveText([/write n/, /write n/, /write n/]);

  await explorer.button("Next").click();
  await explorer.button("Next").click();
  await expect(said).toContainText("We add {b5}");
  expect(await labels(graph, ".role-frontier")).toEqual(["b5"]);

  await slider.press("ArrowRight");
  await slider.press("ArrowRight");
  await expect(said).toContainText("We add {b1}");
  expect(await labels(graph, ".role-frontier")).toEqual(["b1", "b5"]);

  await slider.press("End");
  await expect(graph.locator(".line.in-focus")).toHaveText([/phi/, /phi/]);
  expect(await labels(graph, ".role-phi")).toEqual(["b1", "b5"]);

  await explorer.button("half").press("Enter");
  await expect(said).toContainText("half is assigned");
  await slider.press("End");
  await explorer.button("Back").click();
  await expect(said).toContainText("pruning leaves the phi out");
  await expect(graph.locator(".tag.role-pruned")).toHaveText("no phi");
});

test("the whole program is a graph for each function", async ({ explorer, page }) => {
  await page.getByRole("combobox", { name: "Function" }).selectOption({ label: "Whole program" });

  const graph = explorer.pane("TIR").getByRole("application", { name: /whole program/ });

  await expect(graph.locator(".cluster")).toContainText(["steps", "is_odd", "main"]);
  await expect(graph.locator(".line:not(:has(tspan))")).toHaveCount(0);
});
