/** A site of the peers, with every engine and model on its own origin. */

import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import { serve } from "../../scripts/lib/serve.js";
import { inProject } from "../../scripts/lib/shell.js";
import { python } from "./python.js";

const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** @param {string} folder Replaced by the peers' site. */
export async function servePeers(folder) {
  await build({
    configFile: false,
    root: inProject("tests", "bench", "peers"),
    logLevel: "error",
    build: { outDir: folder, emptyOutDir: true },
  });
  const engines = [
    ...packageFiles("onnxruntime-web/dist", /^ort-wasm-simd-threaded\.jsep\./),
    ...packageFiles("tesseract.js/dist", /^worker\.min\.js$/),
    ...packageFiles("tesseract.js-core", /lstm\.wasm\.js$/),
    ...packageFiles("@tesseract.js-data/eng/4.0.0_best_int", /traineddata/),
  ];
  for (const path of engines) cpSync(path, join(folder, basename(path)));
  await python("bench.prepare", "models", folder);
  return serve(folder, { headers: ISOLATION });
}

/**
 * @param {string} path
 * @param {RegExp} wanted
 */
function packageFiles(path, wanted) {
  const folder = inProject("node_modules", path);
  return readdirSync(folder)
    .filter((name) => wanted.test(name))
    .map((name) => join(folder, name));
}
