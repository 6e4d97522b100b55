import { orAbort } from "./async";

/** The worker crashed, hung or ran out of memory. The same call may do well on a fresh one. */
export class WorkerLost extends Error {}

/** Milliseconds between pings. */
const TICK = 1000;

/**
 * Watches over one worker's life. Time is counted in pings that go unanswered, not by the clock:
 * none is sent while the laptop sleeps, and fewer while it struggles or the tab is hidden.
 */
export class Watchdog {
  readonly #name = `inkpair-worker/${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  readonly #line = new BroadcastChannel(this.#name);
  readonly #life = new AbortController();
  readonly #patience: number;
  #unanswered = 0;
  #calls = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `patience` is how many seconds of one unbroken computation count as a hang. */
  constructor(patience: number) {
    this.#patience = patience;
    this.#line.onmessage = ({ data }) => {
      this.#unanswered = 0;
      // A worker that is killed sends no event, but it does let go of its lock.
      if (data === "locked") void navigator.locks.request(this.#name, () => this.lose("stopped"));
    };
  }

  /** Code for the worker to run. */
  get prelude(): string {
    return `{
      const line = new BroadcastChannel("${this.#name}");
      line.onmessage = () => line.postMessage("here");
      navigator.locks?.request(line.name, () => new Promise(() => line.postMessage("locked")));
    }`;
  }

  /** Aborts when the worker is lost or no longer wanted. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  get ranOutOfPatience(): boolean {
    return this.#unanswered > this.#patience;
  }

  /** Settles as a call on the worker does, or fails if the worker is lost first. */
  async guard<T>(call: Promise<T>): Promise<T> {
    if (this.#calls++ === 0) this.#timer = setInterval(() => this.#ping(), TICK);
    try {
      return await orAbort(call, this.signal);
    } finally {
      if (--this.#calls === 0) clearInterval(this.#timer);
    }
  }

  whenEnded(terminate: () => void): void {
    if (this.signal.aborted) terminate();
    else this.signal.addEventListener("abort", terminate);
  }

  lose(how: string): void {
    this.end(new WorkerLost(`a part of Inkpair ${how}`));
  }

  end(reason: Error): void {
    this.#life.abort(reason);
    this.#line.close();
  }

  #ping(): void {
    if (this.signal.aborted) return;
    this.#unanswered += 1;
    if (this.ranOutOfPatience) this.lose("stopped answering");
    else this.#line.postMessage("ping");
  }
}
