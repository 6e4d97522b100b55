/** Putting the static site together: the app, the engines that it loads by URL, and the models. */

import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeLicences } from "./licences.js";
import { PYTHON } from "./setup.js";
import { inProject, run } from "./shell.js";
import { buildWheels } from "./wheels.js";

export const DIST = inProject("dist");

/** Files that their libraries fetch at run time, by the folder of the site that serves them. */
const VENDORED = {
  pyodide: ["pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map(
    (name) => `pyodide/${name}`,
  ),
  tesseract: [
    "tesseract.js/dist/worker.min.js",
    "tesseract.js-core/tesseract-core-simd-lstm.wasm.js",
    "tesseract.js-core/tesseract-core-relaxedsimd-lstm.wasm.js",
    "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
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
 * Tells the page which models the site has.
 * @param {string} target
 * @param {{building: boolean}} state While this is set, the page asks again now and then.
 */
export function listModels(target, { building }) {
  const folder = join(target, "models");
  const [ppocr, trocr] = ["ppocr", "trocr"].map((engine) => {
    const manifest = join(folder, engine, "manifest.json");
    return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).files : null;
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.partial"), JSON.stringify({ building, ppocr, trocr }));
  renameSync(join(folder, "index.partial"), join(folder, "index.json"));
}

export async function buildDist() {
  await buildApp(DIST);
  await addModel(DIST, "ppocr");
  await addModel(DIST, "trocr");
  listModels(DIST, { building: false });
}
