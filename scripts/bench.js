/** `npm run bench`: builds the site as the tests do, and hands over to the benchmark. */

import { setUp } from "./lib/setup.js";
import { inProject, main, run } from "./lib/shell.js";
import { buildSite, DIST } from "./lib/site.js";
import { prepareEnvironment } from "./lib/testing.js";

await main(async () => {
  await setUp("dev");
  await prepareEnvironment();
  await buildSite(DIST);
  await run(process.execPath, [inProject("tests", "bench", "main.js"), ...process.argv.slice(2)]);
});
