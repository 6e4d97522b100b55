/** What is said to a worker that runs ONNX models. */

import type { Turn } from "../common/pool";

export interface PlainTensor {
  readonly type: "uint8" | "int32" | "float32";
  readonly dims: readonly number[];
  readonly data: Uint8Array | Int32Array | Float32Array;
}

/** The arguments of `Session.run` in inkpair/engines.py, which says what they mean. */
export interface Call {
  readonly model: string;
  readonly inputs: Readonly<Record<string, PlainTensor>>;
  readonly fetch: readonly string[];
}

export interface Answer {
  readonly outputs: PlainTensor[];
  /** Whether the worker now holds tensors for the next call. */
  readonly keeps: boolean;
}

export interface Runner {
  run(call: Call): Promise<Answer>;
  /** Drops the tensors that it holds. */
  forget(): void;
}

export interface Runners {
  take(signal: AbortSignal): Promise<Turn<Runner>>;
}

/** An engine's files by name. Blobs go to workers without a copy, and the browser may page them. */
export type ModelFiles = ReadonlyMap<string, Blob>;

export type Backend = "wasm" | "webgpu";
