/** Putting the static site together: the app, the engines that it loads by URL, and the models. */

import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeLicences } from "./licences.js";
import { PYTHON } from "./setup.js";
import { filesUnder, inProject, run } from "./shell.js";
import { buildWheels } from "./wheels.js";

export const DIST = inProject("dist");

const SMALL_READERS = ["numerals", "hindi"];

/** Files that their libraries fetch at run time, by the folder of the site that serves them. */
const VENDORED = {
  pyodide: ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map(
    (name) => `pyodide/${name}`,
  ),
  tesseract: [
    "tesseract.js/dist/worker.min.js",
    "tesseract.js-core/tesseract-core-simd-lstm.wasm.js",
    "tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm.js",
    ...["eng"].map((code) => `@tesseract.js-data/${code}/4.0.0_best_int/${code}.traineddata.gz`),
  ],
  pdf: ["cmaps", "iccs", "standard_fonts", "wasm"].map((name) => `pdfjs-dist/${name}`),
};

/**
 * Replaces `target` with everything but the models.
 * @param {string} target
 */
export async function buildApp(target) {
  const [wheels] = await Promise.all([buildWheels(), writePythonTypes()]);
  const { build } = await import("vite");
  process.env.INKPAIR_WHEELS = JSON.stringify(wheels);
  await build({ configFile: inProject("site", "vite.config.ts"), build: { outDir: target } });
  for (const [folder, paths] of Object.entries(VENDORED)) {
    for (const path of paths) {
      const source = inProject("node_modules", path);
      cpSync(source, join(target, folder, basename(path)), { recursive: true });
    }
  }
  writeLicences(target);
}

function writePythonTypes() {
  const target = inProject("site", "src", "python", "types.generated.ts");
  return run(PYTHON, ["-m", "inkpair.hosts.browser.typescript", target]);
}

/**
 * Builds one engine's model, and adds it to the site if it can be had.
 * @param {string} target
 * @param {"ppocr" | "trocr"} engine
 */
export function addModel(target, engine) {
  return run(PYTHON, ["build_onnx.py", "--only", engine, "--target", join(target, "models")]);
}

/**
 * Adds the models that drafts use. Our own small readers need no building.
 * @param {string} target
 */
export function addDrafters(target) {
  for (const engine of SMALL_READERS) {
    const source = inProject("models", "onnx", `${engine}.onnx`);
    if (existsSync(source)) cpSync(source, join(target, "models", engine, basename(source)));
  }
  return addModel(target, "ppocr");
}

/**
 * Tells the page which models the site has.
 * @param {string} target
 * @param {{building: boolean}} state While this is set, the page asks again now and then.
 */
export function listModels(target, { building }) {
  const folder = join(target, "models");
  const manifests = ["ppocr", "trocr", ...SMALL_READERS].map((engine) => {
    if (!existsSync(join(folder, engine))) return [engine, null];
    const files = filesUnder(join(folder, engine)).filter(
      (path) => !path.endsWith("manifest.json"),
    );
    return [engine, Object.fromEntries(files.map((path) => [basename(path), entryOf(path)]))];
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "index.partial"),
    JSON.stringify({ building, ...Object.fromEntries(manifests) }),
  );
  renameSync(join(folder, "index.partial"), join(folder, "index.json"));
}

/** @param {string} path */
function entryOf(path) {
  const content = readFileSync(path);
  return { bytes: content.length, sha256: createHash("sha256").update(content).digest("hex") };
}

/**
 * Replaces `target` with the whole site.
 * @param {string} target
 */
export async function buildSite(target) {
  await buildApp(target);
  await addDrafters(target);
  await addModel(target, "trocr");
  listModels(target, { building: false });
}

export const buildDist = () => buildSite(DIST);
