import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: /(tests|boards)\/.*\.spec\.ts$/,
  outputDir: "../build/web-tests",
  reporter: "list",
  workers: 1,
  // Generous, since the tests must pass on a busy machine.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      // ./dev finds it. Without one, Playwright uses the browser that it has fetched.
      executablePath: process.env.KIBITZ_CHROMIUM || undefined,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
