import { defineConfig } from "@playwright/test";

/** `npm test` builds dist/ and sets CHROMIUM and PYTHON before it runs these. */
export default defineConfig({
  globalSetup: "./files.ts",
  outputDir: "../../test-results/browser",
  // One tab keeps every core busy.
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
    },
  },
});
