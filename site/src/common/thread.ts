import { type Remote, wrap } from "comlink";
import { orAbort } from "./async";

/** A worker whose calls fail when it dies, where Comlink's would wait for ever. */
export class Thread<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #life = new AbortController();

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#api = wrap(worker);
    worker.addEventListener("error", (event) => this.stop(event.message));
  }

  get stopped(): boolean {
    return this.#life.signal.aborted;
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return orAbort(use(this.#api), this.#life.signal);
  }

  stop(cause = "a part of Inkpair could not be loaded"): void {
    this.#life.abort(new Error(cause));
    this.#worker.terminate();
  }
}
