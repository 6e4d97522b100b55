/** `npm run build`: writes the whole site to dist/, and the same as a zip beside it. */

import { PYTHON, setUp } from "./lib/setup.js";
import { main, run } from "./lib/shell.js";
import { buildSite, DIST } from "./lib/site.js";

const ZIP = "import shutil, sys; shutil.make_archive(sys.argv[1], 'zip', sys.argv[1])";

await main(async () => {
  await setUp("build");
  await buildSite(DIST);
  await run(PYTHON, ["-c", ZIP, DIST]);
  console.log(`The site is in ${DIST}, and in ${DIST}.zip`);
});
