import { orAbort } from "./async";
import { Watchdog, WorkerLost } from "./watchdog";

/** Seconds. A line through TrOCR, the longest usual step, takes a few. */
const PATIENCE = 90;

export interface Supervision {
  /** Awaited before each start, for as long as it takes: a download, say. */
  readonly needs?: () => Promise<unknown>;
  /** See `Watchdog`. It doubles after each hang, so that a slow device gets there in the end. */
  readonly patience?: number;
}

interface Run<Api> {
  readonly watchdog: Watchdog;
  readonly api: Promise<Api>;
}

/** Starts a worker at the first call, and again at the first call after it is lost or stopped. */
export class Supervisor<Api> {
  readonly #launch: (watchdog: Watchdog) => Promise<Api>;
  readonly #needs: Supervision["needs"];
  #patience: number;
  #run: Run<Api> | undefined;

  constructor(launch: (watchdog: Watchdog) => Promise<Api>, options: Supervision = {}) {
    this.#launch = launch;
    this.#needs = options.needs;
    this.#patience = options.patience ?? PATIENCE;
  }

  get isRunning(): boolean {
    return this.#run?.watchdog.signal.aborted === false;
  }

  start(): Promise<void> {
    return this.call(async () => {});
  }

  async call<T>(use: (api: Api) => Promise<T>): Promise<T> {
    if (!this.#run || !this.isRunning) this.#run = this.#begin();
    const { watchdog, api } = this.#run;
    return watchdog.guard(use(await api));
  }

  /** As `call`, but repeated once on a fresh worker if this one is lost. */
  insist<T>(use: (api: Api) => Promise<T>): Promise<T> {
    return this.call(use).catch((error) => {
      if (error instanceof WorkerLost) return this.call(use);
      throw error;
    });
  }

  /** As `call`, for an engine whose memory cannot be trusted after a failure. */
  callOrStop<T>(use: (api: Api) => Promise<T>): Promise<T> {
    return this.call(use).catch((error) => {
      this.stop();
      throw error;
    });
  }

  stop(cause = "its worker was stopped"): void {
    this.#run?.watchdog.end(new Error(cause));
  }

  #begin(): Run<Api> {
    if (this.#run?.watchdog.ranOutOfPatience) this.#patience *= 2;
    const watchdog = new Watchdog(this.#patience);
    const api = orAbort(Promise.resolve(this.#needs?.()), watchdog.signal).then(() =>
      watchdog.guard(this.#launch(watchdog)),
    );
    api.catch((error) => watchdog.end(error));
    return { watchdog, api };
  }
}
