/** Pyodide, inside a worker. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import { lazy } from "../common/async";
import { fetchOwn, siteUrl } from "../common/site";

/** The path of each wheel in the site. The build fills it in. */
declare const WHEELS: readonly string[];
declare const SPREADSHEET_WHEELS: readonly string[];

const python = lazy(startPython);

export const installSpreadsheetLibraries = lazy(async () => {
  const pyodide = await python();
  const urls = SPREADSHEET_WHEELS.map(siteUrl);
  const installer = urls.filter((url) => url.includes("/micropip-"));
  await pyodide.loadPackage(installer, { messageCallback: () => {} });
  const others = pyodide.toPy(urls.filter((url) => !installer.includes(url)));
  await pyodide.pyimport("micropip").install.callKwargs(others, { deps: false });
});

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
      if (isOutOfMemory(error)) return die(new Error("out of memory"));
      throw plainError(error);
    }
  };
}

/** An installer would take half a second more, mostly to link parts of numpy that we never use. */
async function startPython(): Promise<PyodideAPI> {
  const [pyodide, wheels] = await Promise.all([
    loadPyodide({ indexURL: siteUrl("pyodide/") }),
    Promise.all(WHEELS.map(async (path) => (await fetchOwn(siteUrl(path))).arrayBuffer())),
  ]);
  // After a fatal error, such as an overflow of its stack, calls under way never settle.
  (pyodide as unknown as { _api: { on_fatal: typeof die } })._api.on_fatal = die;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of wheels) pyodide.unpackArchive(wheel, "zip", { extractDir });
  return pyodide;
}

/** WebAssembly never gives memory back, so only a fresh worker helps. */
function isOutOfMemory(error: unknown): boolean {
  return error instanceof Error && "type" in error && /MemoryError$/.test(String(error.type));
}

/** Makes the page replace this worker, and fail or repeat its calls. */
function die(error: unknown): Promise<never> {
  reportError(error);
  return new Promise(() => {});
}

/** A traceback ends with its message. The messages of our own errors are written for the user. */
function plainError(error: unknown): unknown {
  if (!(error instanceof Error && error.name === "PythonError")) return error;
  const last = error.message.trim().split("\n").at(-1) ?? "";
  const explained = /^(inkpair\.errors\.\w+|pyodide\.ffi\.JsException(: \w*Error)?): /;
  if (!explained.test(last)) console.error(error.message);
  return new Error(last.replace(explained, ""));
}
