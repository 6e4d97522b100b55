import { lazy, orAbort } from "./async";

export interface Turn<T> {
  readonly member: T;
  release(): void;
}

/** Lends its members one at a time, in the order asked. Each is made when it is first needed. */
export class Pool<T> {
  readonly #all: readonly (() => Promise<T>)[];
  /** The last is lent first, so that light use wakes no more members than it must. */
  readonly #idle: (() => Promise<T>)[];
  readonly #waiting = new Set<(slot: () => Promise<T>) => void>();

  constructor(size: number, make: () => Promise<T>) {
    this.#all = Array.from({ length: size }, () => lazy(make));
    this.#idle = [...this.#all];
  }

  warm(): Promise<T[]> {
    return Promise.all(this.#all.map((slot) => slot()));
  }

  async take(signal: AbortSignal): Promise<Turn<T>> {
    signal.throwIfAborted();
    const slot = this.#idle.pop() ?? (await this.#nextFree(signal));
    const release = () => this.#free(slot);
    try {
      return { member: await orAbort(slot(), signal), release };
    } catch (error) {
      release();
      throw error;
    }
  }

  async use<R>(signal: AbortSignal, work: (member: T) => Promise<R>): Promise<R> {
    const { member, release } = await this.take(signal);
    return work(member).finally(release);
  }

  #nextFree(signal: AbortSignal): Promise<() => Promise<T>> {
    return new Promise((resolve, reject) => {
      const leave = () => {
        this.#waiting.delete(enter);
        reject(signal.reason);
      };
      const enter = (slot: () => Promise<T>) => {
        signal.removeEventListener("abort", leave);
        resolve(slot);
      };
      signal.addEventListener("abort", leave);
      this.#waiting.add(enter);
    });
  }

  #free(slot: () => Promise<T>): void {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      next(slot);
    } else {
      this.#idle.push(slot);
    }
  }
}
