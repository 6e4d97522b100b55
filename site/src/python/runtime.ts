/** Pyodide, inside a worker. */

import { loadPyodide } from "pyodide";
import { lazy } from "../common/async";
import { siteUrl } from "../common/site";

/** The path of each wheel in the site. The build fills it in. */
declare const WHEELS: readonly string[];

/**
 * Gives a function that calls into one module of ours, starting Python when first used.
 * `Module` is what that module offers.
 */
export function pythonModule<Module>(name: string) {
  const start = lazy(async () => (await startPython()).pyimport(name) as Module);
  return async <T>(use: (module: Module) => T | Promise<T>): Promise<T> => {
    try {
      return await use(await start());
    } catch (error) {
      throw plainError(error);
    }
  };
}

async function startPython() {
  const wheels = WHEELS.map(siteUrl);
  const pyodide = await loadPyodide({ indexURL: siteUrl("pyodide/") });
  const installer = wheels.filter((url) => url.includes("/micropip-"));
  await pyodide.loadPackage(installer, { messageCallback: () => {} });
  const others = pyodide.toPy(wheels.filter((url) => !url.includes("/micropip-")));
  await pyodide.pyimport("micropip").install.callKwargs(others, { deps: false });
  return pyodide;
}

/** A traceback ends with its message. The messages of our own errors are written for the user. */
function plainError(error: unknown): unknown {
  if (!(error instanceof Error && error.name === "PythonError")) return error;
  const last = error.message.trim().split("\n").at(-1) ?? "";
  const explained = /^(inkpair\.errors\.\w+|pyodide\.ffi\.JsException(: \w*Error)?): /;
  if (!explained.test(last)) console.error(error.message);
  return new Error(last.replace(explained, ""));
}
