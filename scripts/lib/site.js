/** Putting the static site together: the app, the engines that it loads by URL, and the models. */

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { writeInventory } from "./inventory.js";
import { writeLicences } from "./licences.js";
import { PYTHON } from "./setup.js";
import { filesUnder, inProject, run } from "./shell.js";
import { buildStandardLibrary, buildWheels } from "./wheels.js";

export const DIST = inProject("dist");

/** @param {string} path */
const packaged = (path) => inProject("node_modules", path);

/** Files that their libraries fetch at run time, by the folder of the site that serves them. */
const VENDORED = {
  pyodide: ["pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"].map((name) =>
    packaged(`pyodide/${name}`),
  ),
  tesseract: [
    "tesseract.js/dist/worker.min.js",
    "tesseract.js-core/tesseract-core-simd-lstm.wasm.js",
    "tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm.js",
  ].map(packaged),
  languages: ["eng", "hin", "ben"].map((code) =>
    packaged(`@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`),
  ),
  pdf: ["cmaps", "iccs", "standard_fonts", "wasm"].map((name) => packaged(`pdfjs-dist/${name}`)),
};

/**
 * Replaces `target` with the whole site.
 * @param {string} target
 */
export async function buildSite(target) {
  await buildApp(target);
  await addDrafters(target);
  await addModel(target, "trocr");
  writeInventory(target, { building: false });
}

/**
 * Replaces `target` with everything but the models.
 * @param {string} target
 */
export async function buildApp(target) {
  const [wheels, standardLibrary] = await Promise.all([
    buildWheels(),
    buildStandardLibrary(),
    writePythonTypes(),
  ]);
  const vendored = Object.entries({
    ...VENDORED,
    pyodide: [...VENDORED.pyodide, ...standardLibrary],
  }).map(([name, sources]) => ({ name, sources, folder: `${name}-${digestOf(sources)}` }));
  const folders = Object.fromEntries(vendored.map(({ name, folder }) => [name, folder]));
  const { build } = await import("vite");
  process.env.INKPAIR_WHEELS = JSON.stringify(wheels);
  process.env.INKPAIR_FOLDERS = JSON.stringify(folders);
  await build({ configFile: inProject("site", "vite.config.ts"), build: { outDir: target } });
  for (const { folder, sources } of vendored) copyInto(join(target, folder), sources);
  writeLicences(target);
}

/**
 * Adds the models that drafts use. Our own small readers need no building.
 * @param {string} target
 */
export function addDrafters(target) {
  const folder = inProject("models", "onnx");
  for (const engine of ["numerals", "hindi"]) {
    const names = readdirSync(folder).filter((name) => name.startsWith(engine));
    copyInto(
      join(target, "models", engine),
      names.map((name) => join(folder, name)),
    );
  }
  return addModel(target, "ppocr");
}

/**
 * Builds one engine's model, and adds it to the site if it can be had.
 * @param {string} target
 * @param {"ppocr" | "trocr"} engine
 */
export function addModel(target, engine) {
  return run(PYTHON, ["build_onnx.py", "--only", engine, "--target", join(target, "models")]);
}

function writePythonTypes() {
  const target = inProject("site", "src", "python", "types.generated.ts");
  return run(PYTHON, ["-m", "inkpair.hosts.browser.typescript", target]);
}

/**
 * Hosts may unpack a file named .gz on its way, which would fail the check of its hash.
 * @param {string} folder
 * @param {string[]} sources
 */
function copyInto(folder, sources) {
  for (const source of sources) {
    cpSync(source, join(folder, basename(source, ".gz")), { recursive: true });
  }
}

/** @param {string[]} sources Files and folders. */
function digestOf(sources) {
  const hash = createHash("sha256");
  const files = sources.flatMap((path) => (statSync(path).isDirectory() ? filesUnder(path) : path));
  for (const path of files) hash.update(readFileSync(path));
  return hash.digest("hex").slice(0, 8);
}
