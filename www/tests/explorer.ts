/** The page as the tests see it. Any uncaught error in it fails the test. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export class Explorer {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  pane(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  get editor(): Locator {
    return this.pane("Source").getByRole("textbox");
  }

  get printed(): Locator {
    return this.pane("Output").getByRole("log");
  }

  get status(): Locator {
    return this.pane("Output").getByRole("status");
  }

  get input(): Locator {
    return this.pane("Output").getByRole("textbox", { name: "Input" });
  }

  /** Replaces the program, and leaves the caret at its end. */
  async write(source: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(source);
  }

  /** The same for a long text, which the browser would take minutes to insert line by line. */
  async paste(source: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();

      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, source);
  }

  async run(source: string): Promise<void> {
    await this.write(source);
    await this.button("Run").click();
  }
}

export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));

    await page.goto("./");
    await use(new Explorer(page));

    expect(errors).toEqual([]);
  },
});

export { expect };
