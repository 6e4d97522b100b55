/** `npm start`: sets everything up and serves the site, without waiting for TrOCR's export. */

import { writeInventory } from "./lib/inventory.js";
import { setUp } from "./lib/setup.js";
import { CommandError, inProject, main } from "./lib/shell.js";
import { addDrafters, addModel, buildApp } from "./lib/site.js";

/** Apart from dist/, so that a build or a test run does not pull the site from under its user. */
const SITE = inProject("build", "site");

await main(async () => {
  await setUp("build");
  await buildApp(SITE);
  await addDrafters(SITE);
  writeInventory(SITE, { building: true });
  console.log(`\nInkpair is at ${await listen()}\n`);
  await addModel(SITE, "trocr").catch((error) => {
    console.error(`${error.message}\nThe site stays up, without careful reading.`);
  });
  writeInventory(SITE, { building: false });
});

async function listen() {
  const { serve } = await import("./lib/serve.js");
  const port = Number(process.env.PORT || 8000);
  try {
    return (await serve(SITE, { port, host: process.env.INKPAIR_HOST || "localhost" })).url;
  } catch (error) {
    throw new CommandError(`Cannot serve the site (${error}). Set PORT to a free port.`);
  }
}
