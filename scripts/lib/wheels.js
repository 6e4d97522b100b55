/** The wheels that the site installs into Pyodide, as bytecode. */

import { cpSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { COMPILER, precompile } from "./precompile.js";
import { PYTHON, pip } from "./setup.js";
import { filesUnder, inProject, run, whenChanged } from "./shell.js";

const MICROPIP = "micropip==0.11.1";
const LOCK = inProject("scripts", "browser-wheels.txt");
const BUILD_LOCK = inProject("requirements", "build.txt");
const PYODIDE_LOCK = inProject("node_modules", "pyodide", "pyodide-lock.json");

/** @returns {Promise<string[]>} The path of each wheel. */
export async function buildWheels() {
  const sources = [inProject("pyproject.toml"), ...filesUnder(inProject("py", "inkpair"))];
  const wheels = await Promise.all([
    fill("libraries", [LOCK, BUILD_LOCK], fetchLibraries),
    fill("spreadsheets", [LOCK, BUILD_LOCK], fetchSpreadsheetLibraries),
    fill("inkpair", sources, buildOwnWheel),
  ]);
  return wheels.flat();
}

/** @returns {Promise<string[]>} The path of its one zip. */
export function buildStandardLibrary() {
  const source = inProject("node_modules", "pyodide", "python_stdlib.zip");
  return fill("standard", [], async (folder) => cpSync(source, join(folder, basename(source))));
}

/**
 * @param {string} name
 * @param {string[]} inputs
 * @param {(folder: string) => Promise<void>} make
 */
async function fill(name, inputs, make) {
  const folder = inProject("build", "wheels", name);
  const archives = () => filesUnder(folder).filter((path) => /\.(whl|zip)$/.test(path));
  await whenChanged(join(folder, "stamp"), [...inputs, COMPILER, PYODIDE_LOCK], async () => {
    rmSync(folder, { recursive: true, force: true });
    await make(folder);
    for (const path of archives()) await precompile(path);
  });
  return archives();
}

/** @param {string} folder */
async function fetchLibraries(folder) {
  console.log("Fetching the browser's Python packages.");
  await download(folder, "--requirement", LOCK);
  // rapidfuzz has no wheel for Pyodide, but without CMake it builds as pure Python.
  await pip(
    ...["wheel", "--no-deps", "--no-binary=rapidfuzz", "--config-settings=wheel.cmake=false"],
    ...["--constraint", BUILD_LOCK, "--wheel-dir", folder, "rapidfuzz"],
  );
}

/**
 * The site installs these, with micropip, only when a class reads or writes a spreadsheet.
 * @param {string} folder
 */
function fetchSpreadsheetLibraries(folder) {
  const names = ["charset-normalizer", "et-xmlfile", "openpyxl", MICROPIP];
  return download(folder, "--constraint", BUILD_LOCK, ...names);
}

/**
 * @param {string} folder
 * @param {string[]} wanted
 */
function download(folder, ...wanted) {
  const { info } = JSON.parse(readFileSync(PYODIDE_LOCK, "utf8"));
  return pip(
    ...["download", "--no-deps", "--only-binary=:all:", "--dest", folder, ...wanted],
    `--platform=pyemscripten_${info.abi_version}_wasm32`,
    `--python-version=${info.python}`,
  );
}

/**
 * Its one hook would add the small readers, which the site loads only when they are needed.
 * @param {string} folder
 */
function buildOwnWheel(folder) {
  const args = ["-m", "hatchling", "build", "--target=wheel", "--no-hooks", "--directory", folder];
  return run(PYTHON, args, { stdio: ["ignore", "ignore", "inherit"] });
}
