import { expect, test } from "./explorer";
import { largeProgram } from "./large";

test("of 5,000 lines only those in view are drawn, in any pane", async ({ explorer, page }) => {
  await explorer.paste(largeProgram());
  await page.getByRole("combobox", { name: "Function" }).selectOption("Whole program");
  await expect(explorer.button("Source")).toContainText("5K lines");

  for (const layer of ["AST", "HIR", "Machine IR", "RISC-V"]) {
    const listing = explorer.pane(layer).locator(".listing");

    await listing.evaluate((it) => it.scrollTo(0, 0));
    await expect(listing).toContainText("part0");

    await listing.evaluate((it) => it.scrollTo(0, it.scrollHeight / 2));
    await expect(listing.locator(".row").nth(20)).toBeInViewport();
    await expect(listing).not.toContainText("part0");
    expect(await listing.evaluate((it) => it.scrollHeight)).toBeGreaterThan(50_000);
    expect(await listing.locator(".row").count()).toBeLessThan(80);
  }

  await explorer.editor.press("ControlOrMeta+Home");
  await expect(explorer.editor.locator(".style-number").first()).toHaveText("100000");

  expect(await explorer.editor.locator(".cm-line").count()).toBeLessThan(200);
  expect(await page.locator("*").count()).toBeLessThan(6000);
});

test("typing never waits for the compiler", async ({ explorer, page }) => {
  await explorer.paste(largeProgram());
  await expect(explorer.pane("HIR")).toContainText("part498");

  // From here the worker holds back every answer, until it is told to go on.
  const worker = page.workers().find((each) => each.url().includes("compiler"));
  await worker.evaluate(() => {
    const [post, held] = [postMessage, []];

    self.postMessage = (...message) => held.push(message);
    self.goOn = () => {
      self.postMessage = post;
      for (const message of held) post(...message);
    };
  });

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("println(987654)");
  await expect(explorer.editor).toContainText("println(987654)}");
  await expect(explorer.pane("HIR")).not.toContainText("987654");

  await worker.evaluate(() => self.goOn());
  await expect(explorer.pane("HIR")).toContainText("987654");
});
