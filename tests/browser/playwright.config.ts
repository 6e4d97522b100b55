import { defineConfig } from "@playwright/test";
import { INSECURE_HOST } from "./school";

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
    // Or every test would store the whole site. offline.spec.ts allows them.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: [
        "--enable-unsafe-webgpu",
        "--use-webgpu-adapter=swiftshader",
        `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      ],
    },
  },
});
