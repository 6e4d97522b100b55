import { type Remote, wrap } from "comlink";
import { underServiceWorker } from "../offline/control";
import { type Supervision, Supervisor } from "./supervisor";
import type { Watchdog } from "./watchdog";
import { startWorker } from "./worker";

export interface ThreadOptions<Api> extends Supervision {
  /** Runs on each fresh worker before any call, to give it the state that the calls rely on. */
  readonly prepare?: (api: Remote<Api>) => Promise<unknown>;
}

/** One of our own workers. Its calls fail when it dies, where Comlink's would wait for ever. */
export class Thread<Api> extends Supervisor<Remote<Api>> {
  /** `url` is what Vite gives for an import that ends in `?worker&url`. */
  constructor(url: string, { prepare, ...supervision }: ThreadOptions<Api> = {}) {
    super(async (watchdog) => {
      await underServiceWorker();
      const api = wrap<Api>(await startWatched(url, watchdog));
      await prepare?.(api);
      return api;
    }, supervision);
  }
}

function startWatched(url: string, watchdog: Watchdog): Promise<Worker> {
  const worker = startWorker(url, watchdog.prelude);
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    watchdog.lose(event.message ? `failed (${event.message})` : "could not be loaded");
  });
  watchdog.whenEnded(() => worker.terminate());
  return new Promise((resolve) => {
    worker.addEventListener("message", () => resolve(worker), { once: true });
  });
}
