import type { Engine } from "../python/types.generated";
import type { Call, ModelFiles, PlainTensor, Runners } from "./runner";
import { Session } from "./session";
import type { PageSetup } from "./setup";
import { runTesseract } from "./tesseract";

export interface Model {
  readonly files: () => Promise<ModelFiles>;
  readonly runners: Runners;
}

export type Models = Partial<Record<Engine, Model>>;

export interface Job {
  readonly models: Models;
  readonly setup: PageSetup;
  /** Aborting fails the job's next call on an engine, which unwinds its Python. */
  readonly signal: AbortSignal;
  /** Awaited before each session, so that more urgent work can go first. */
  readonly giveWay?: () => Promise<void>;
  readonly onProgress?: (fraction: number) => void;
}

/** The engines as one job's Python sees them: the other half of inkpair/hosts/browser/engines.py. */
export class Host {
  readonly job: Job;
  readonly #sessions = new Map<number, Session>();
  readonly #ended = new AbortController();
  readonly #signal: AbortSignal;
  /** Whether a call on an engine has failed, which a second try on a fresh worker may cure. */
  engineFailed = false;

  constructor(job: Job) {
    this.job = job;
    this.#signal = AbortSignal.any([job.signal, this.#ended.signal]);
  }

  async run(id: number, engine: Engine, call: Call): Promise<PlainTensor[]> {
    const session = this.#sessions.get(id) ?? this.#open(id, engine);
    return this.#noting(session.run(call));
  }

  close(id: number): void {
    void this.#sessions.get(id)?.close();
    this.#sessions.delete(id);
  }

  /** A file's name starts with its engine's. The site drops a final .gz, and leaves it packed. */
  async load(name: string): Promise<ArrayBuffer> {
    const model = this.job.models[name.split(/[-.]/)[0] as Engine];
    const content = (await model?.files())?.get(name.replace(/\.gz$/, ""));
    if (!content) throw new Error(`no model comes with ${name}`);
    return content.arrayBuffer();
  }

  runTesseract(image: Uint8Array, language: string): Promise<string> {
    return this.#noting(runTesseract(image, language, this.#signal));
  }

  report(fraction: number): void {
    this.job.onProgress?.(fraction);
  }

  /** Frees what a job that failed half way has left behind. */
  end(): void {
    this.#ended.abort();
    for (const id of this.#sessions.keys()) this.close(id);
  }

  #noting<T>(call: Promise<T>): Promise<T> {
    return call.catch((error) => {
      this.engineFailed = true;
      throw error;
    });
  }

  #open(id: number, engine: Engine): Session {
    const runners = this.job.models[engine]?.runners;
    if (!runners) throw new Error(`${engine} is not loaded`);
    const take = async (signal: AbortSignal) => {
      await this.job.giveWay?.();
      return runners.take(signal);
    };
    const session = new Session({ take }, this.#signal);
    this.#sessions.set(id, session);
    return session;
  }
}
