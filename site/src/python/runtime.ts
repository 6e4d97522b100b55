/** Pyodide, inside a worker. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import { lazy } from "../common/async";
import { siteUrl } from "../common/site";

/** The path of each wheel in the site. The build fills it in. */
declare const WHEELS: readonly string[];
declare const SPREADSHEET_WHEELS: readonly string[];

const python = lazy(startPython);

export const installSpreadsheetLibraries = lazy(async () =>
  install(await python(), SPREADSHEET_WHEELS),
);

/**
 * Gives a function that calls into one module of ours, starting Python when first used.
 * `Module` is what that module offers.
 */
export function pythonModule<Module>(name: string) {
  const start = lazy(async () => (await python()).pyimport(name) as Module);
  return async <T>(use: (module: Module) => T | Promise<T>): Promise<T> => {
    try {
      return await use(await start());
    } catch (error) {
      throw plainError(error);
    }
  };
}

async function startPython() {
  const pyodide = await loadPyodide({ indexURL: siteUrl("pyodide/") });
  const installer = WHEELS.filter((path) => path.includes("/micropip-"));
  await pyodide.loadPackage(installer.map(siteUrl), { messageCallback: () => {} });
  const others = WHEELS.filter((path) => !installer.includes(path));
  await install(pyodide, others);
  return pyodide;
}

async function install(pyodide: PyodideAPI, wheels: readonly string[]): Promise<void> {
  const urls = pyodide.toPy(wheels.map(siteUrl));
  await pyodide.pyimport("micropip").install.callKwargs(urls, { deps: false });
}

/** A traceback ends with its message. The messages of our own errors are written for the user. */
function plainError(error: unknown): unknown {
  if (!(error instanceof Error && error.name === "PythonError")) return error;
  const last = error.message.trim().split("\n").at(-1) ?? "";
  const explained = /^(inkpair\.errors\.\w+|pyodide\.ffi\.JsException(: \w*Error)?): /;
  if (!explained.test(last)) console.error(error.message);
  return new Error(last.replace(explained, ""));
}
