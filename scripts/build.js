/** `npm run build`: writes the whole site to dist/. */

import { setUp } from "./lib/setup.js";
import { main } from "./lib/shell.js";
import { buildDist, DIST } from "./lib/site.js";

await main(async () => {
  await setUp("build");
  await buildDist();
  console.log(`The site is in ${DIST}`);
});
