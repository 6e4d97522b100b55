import { lazy } from "../common/async";
import { Thread, type ThreadOptions } from "../common/thread";
import { prefetch } from "../offline/files";

const needs = lazy(() => prefetch(({ path }) => /^(pyodide|wheels)\b/.test(path)));

/** A worker that runs Pyodide. They all wait for one download of it. */
export function pythonThread<Api>(url: string, options?: ThreadOptions<Api>): Thread<Api> {
  return new Thread(url, { ...options, needs });
}
