/** `npm test`: every check, quickest first. One that fails does not hide the others. */

import { inVenv, setUp } from "./lib/setup.js";
import { CommandError, main, run, runPackage } from "./lib/shell.js";
import { buildSite, DIST } from "./lib/site.js";
import { prepareEnvironment } from "./lib/testing.js";

const CHECKS = {
  "Python lint": () => run(inVenv("ruff"), ["check"]),
  "Python format": () => run(inVenv("ruff"), ["format", "--check"]),
  "Python imports": () => run(inVenv("lint-imports"), []),
  "Python types": () => run(inVenv("mypy"), []),
  "TypeScript lint and format": () => runPackage("@biomejs/biome", ["ci"]),
  "TypeScript types": () => runPackage("typescript", []),
  "Python tests": () => run(inVenv("pytest"), []),
  "Browser tests": () => runPackage("@playwright/test", ["test", "--config=tests/browser"]),
};

await main(async () => {
  await setUp("dev");
  await prepareEnvironment();
  await buildSite(DIST);
  /** @type {string[]} */
  const failed = [];
  for (const [name, check] of Object.entries(CHECKS)) {
    console.log(`\n== ${name}`);
    await check().catch(() => failed.push(name));
  }
  if (failed.length > 0) throw new CommandError(`\nFailed: ${failed.join(", ")}.`);
  console.log("\nAll checks passed.");
});
