import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  // The port is whichever is free, so that several checkouts can be tested at once.
  webServer: {
    command: "npm run --silent preview -- --port 0",
    env: { FORCE_COLOR: "0" },
    wait: { stdout: /(?<playwright_test_base_url>http:\/\/127\.0\.0\.1:\d+)/ },
  },
});
