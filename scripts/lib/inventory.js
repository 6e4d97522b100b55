import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { filesUnder } from "./shell.js";

/** What the page itself never fetches. */
const UNLISTED = /^(files\.json|service-worker\.js|models\/.*\/manifest\.json)$|(^|\/)\./;

/**
 * Writes files.json, which tells the page what the site holds: see site/src/offline/inventory.ts.
 * @param {string} site
 * @param {{building: boolean}} state While this is set, the page asks again now and then.
 */
export function writeInventory(site, { building }) {
  const files = filesUnder(site)
    .map((path) => relative(site, path).replaceAll(sep, "/"))
    .filter((path) => !UNLISTED.test(path))
    .map((path) => {
      const content = readFileSync(join(site, path));
      const sha256 = createHash("sha256").update(content).digest("base64");
      return { path, bytes: content.length, sha256 };
    });
  writeFileSync(join(site, ".files.json"), JSON.stringify({ building, files }));
  renameSync(join(site, ".files.json"), join(site, "files.json"));
}
