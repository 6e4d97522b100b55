import type { Turn } from "../common/pool";
import type { Call, PlainTensor, Runner, Runners } from "./runner";

/** One of Python's sessions. It holds a worker only for as long as the worker holds its tensors. */
export class Session {
  readonly #runners: Runners;
  readonly #signal: AbortSignal;
  #turn: Turn<Runner> | undefined;
  #running: Promise<unknown> = Promise.resolve();

  constructor(runners: Runners, signal: AbortSignal) {
    this.#runners = runners;
    this.#signal = signal;
  }

  run(call: Call): Promise<PlainTensor[]> {
    const outputs = this.#run(call);
    this.#running = outputs.catch(() => {});
    return outputs;
  }

  /** A run cannot be interrupted, so the worker is passed on once any that is under way ends. */
  async close(): Promise<void> {
    await this.#running;
    this.#turn?.member.forget();
    this.#release();
  }

  async #run(call: Call): Promise<PlainTensor[]> {
    this.#signal.throwIfAborted();
    this.#turn ??= await this.#runners.take(this.#signal);
    const { outputs, keeps } = await this.#turn.member.run(call);
    if (!keeps) this.#release();
    return outputs;
  }

  #release(): void {
    this.#turn?.release();
    this.#turn = undefined;
  }
}
