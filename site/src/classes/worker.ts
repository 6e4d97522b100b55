import type { Remote } from "comlink";
import { pythonThread } from "../python/thread";
import type { ClassNews } from "../python/types.generated";
import type { ClassWorker, Whole } from "./class.worker";
import url from "./class.worker.ts?worker&url";

/** Seconds. Exporting a whole year group is one call. */
const PATIENCE = 300;

let latest: (() => Whole) | undefined;

/** A worker that dies takes only the undo history with it. */
const thread = pythonThread<ClassWorker>(url, {
  patience: PATIENCE,
  prepare: async (api) => latest && api.open(latest()),
});

export function inWorker<T>(use: (api: Remote<ClassWorker>) => Promise<T>): Promise<T> {
  return thread.insist(use);
}

/** `whole` gives the class as it stands, now and whenever the worker has to be started again. */
export async function openInWorker(whole: () => Whole): Promise<ClassNews> {
  const news = await inWorker((api) => api.open(whole()));
  latest = whole;
  return news;
}
