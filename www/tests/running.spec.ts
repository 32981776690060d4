import { expect, test } from "./explorer";

test("the first program runs from the keyboard", async ({ explorer }) => {
  await explorer.editor.press("ControlOrMeta+Enter");

  await expect(explorer.printed).toContainText("27: 111");
});

test("a program waits for input, until the input is ended", async ({ explorer, page }) => {
  await explorer.run(`fn main {
    let mut sum = 0
    let mut next = read_int()
    while next > 0 { sum += next; println(sum); next = read_int() }
    println("done")
  }`);

  await expect(explorer.status).toHaveText("Waiting for input");
  await expect(explorer.input).toBeFocused();

  await page.keyboard.type("20\n");
  await expect(explorer.printed).toHaveText("20");

  await page.keyboard.type("22");
  await explorer.button("End input").click();
  await expect(explorer.printed).toHaveText("20 42 done");
});

test("an endless program holds nothing up, and can be stopped", async ({ explorer }) => {
  await explorer.run('fn main { println("started"); while true { } }');
  await expect(explorer.printed).toHaveText("started");

  await explorer.write("fn main { println(999) }");
  await expect(explorer.pane("RISC-V")).toContainText("999");
  await expect(explorer.status).toContainText("Running");

  await explorer.button("Stop").click();
  await expect(explorer.status).toContainText("Stopped");
  await expect(explorer.button("Stop")).toBeDisabled();

  await explorer.button("Run").click();
  await expect(explorer.printed).toHaveText("999");
});

test("a waiting program can be run afresh, and stopped", async ({ explorer }) => {
  await explorer.run("fn main { println(1); println(read_int()) }");
  await expect(explorer.status).toHaveText("Waiting for input");

  await explorer.run("fn main { println(2); println(read_int()) }");
  await expect(explorer.printed).toHaveText("2");
  await expect(explorer.status).toHaveText("Waiting for input");

  await explorer.button("Stop").click();
  await expect(explorer.status).toContainText("Stopped");
});

test("a flood of output is capped", async ({ explorer }) => {
  await explorer.run('fn main { for n = 0; n < 30000; n += 1 { println("123456789") } }');

  await expect(explorer.pane("Output")).toContainText("200,000 more characters are not shown");
  expect(await explorer.printed.textContent()).toHaveLength(100_000);
});

test("a trap shows its position and the call stack", async ({ explorer, page }) => {
  await explorer.run(`fn last(items : Array[Int]) -> Int {
  items[items.length()]
}
fn main {
  println("before")
  println(last([1, 2, 3]))
}`);

  const calls = page.getByRole("list", { name: "Call stack" }).getByRole("listitem");

  await expect(explorer.printed).toHaveText("before");
  await expect(page.getByRole("alert")).toContainText(/index/i);
  await expect(calls).toHaveText([/last Line 2, column 3/, /main Line 6, column 11/]);

  await calls.first().getByRole("button").click();
  expect(await page.evaluate(() => String(getSelection()))).toBe("items[items.length()]");
});
