/** A site for TrOCR alone. The peer is installed and exported once, apart from the project. */

import { join } from "node:path";
import { build } from "vite";
import { serve } from "../../../scripts/lib/serve.js";
import { PYTHON } from "../../../scripts/lib/setup.js";
import { inProject, run, whenChanged } from "../../../scripts/lib/shell.js";

const PEER = "@huggingface/transformers@4.3.2";
const EXPORTER = ["torch==2.13.0", "optimum-onnx[onnxruntime]==0.1.0", "pillow"];
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const HERE = inProject("tests", "bench", "careful");
const EXPORT = join(HERE, "export.py");

/** @param {string} folder Kept from one run to the next. */
export async function serveTrocr(folder) {
  const site = join(folder, "site");
  await whenChanged(join(folder, "stamp"), [EXPORT], () => installPeer(join(folder, "venv"), site));
  await build({
    configFile: false,
    root: HERE,
    logLevel: "error",
    worker: { format: "es" },
    build: { outDir: site, emptyOutDir: false },
  });
  return serve(site, { headers: ISOLATION });
}

/** @type {(environment: string, site: string) => Promise<void>} */
async function installPeer(environment, site) {
  const python = join(environment, "bin", "python");
  await aside(PYTHON, "-m", "venv", environment);
  await aside(python, "-m", "pip", "--quiet", "install", ...EXPORTER);
  await aside(python, EXPORT, join(site, "models", "trocr"));
  await aside("npm", "install", "--prefix", site, "--ignore-scripts", "--no-audit", PEER);
}

/**
 * Standard output is for the report alone.
 * @type {(program: string, ...args: string[]) => Promise<void>}
 */
const aside = (program, ...args) => run(program, args, { stdio: ["ignore", 2, 2] });
