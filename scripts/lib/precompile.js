/** Bytecode halves the time that Python takes to start. Only Pyodide's own version can write it. */

import { readFileSync, writeFileSync } from "node:fs";
import { inProject } from "./shell.js";

export const COMPILER = inProject("scripts", "lib", "precompile.py");

/** @type {Promise<import("pyodide").PyodideAPI> | undefined} */
let python;

/**
 * @param {string} path A wheel, or the standard library's zip, which is replaced.
 */
export async function precompile(path) {
  python ??= import("pyodide").then(({ loadPyodide }) => loadPyodide());
  const pyodide = await python;
  const compile = pyodide.runPython(`${readFileSync(COMPILER, "utf8")}\nprecompile`);
  const compiled = compile(pyodide.toPy(new Uint8Array(readFileSync(path)))).toJs();
  writeFileSync(path, compiled);
}
