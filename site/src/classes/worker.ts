import type { Remote } from "comlink";
import { Thread } from "../common/thread";
import type { ClassWorker } from "./class.worker";

let thread: Thread<ClassWorker> | undefined;

/** The list of classes needs no Python, so the worker starts at the first call. */
export function inWorker<T>(use: (api: Remote<ClassWorker>) => Promise<T>): Promise<T> {
  thread ??= new Thread(
    new Worker(new URL("./class.worker.ts", import.meta.url), { type: "module" }),
  );
  return thread.call(use);
}
