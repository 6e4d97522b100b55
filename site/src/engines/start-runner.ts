import { lazy } from "../common/async";
import { Thread } from "../common/thread";
import { prefetch } from "../offline/files";
import { isCpuRuntime, isGpuRuntime } from "../offline/inventory";
import type { Inference } from "./inference";
import type { Backend, ModelFiles, Runner } from "./runner";
import wasmWorker from "./wasm.worker.ts?worker&url";
import webgpuWorker from "./webgpu.worker.ts?worker&url";

export const RUNTIMES = {
  wasm: { worker: wasmWorker, fetch: lazy(() => prefetch(isCpuRuntime)) },
  webgpu: { worker: webgpuWorker, fetch: lazy(() => prefetch(isGpuRuntime)) },
};

/**
 * Starts a worker and loads every model in `files`. A run that fails may have left its memory full
 * or broken, so the next gets a fresh worker. When `life` aborts, it is ended for good.
 */
export async function startRunner(
  backend: Backend,
  files: ModelFiles,
  life?: AbortSignal,
): Promise<Runner> {
  const thread = new Thread<Inference>(RUNTIMES[backend].worker, {
    needs() {
      life?.throwIfAborted();
      return RUNTIMES[backend].fetch();
    },
    prepare: (api) => api.open(files),
  });
  life?.addEventListener("abort", () => thread.stop(`${backend} was given up`));
  await thread.start();
  return {
    run: (call) => thread.callOrStop((api) => api.run(call)),
    // A worker that has died holds nothing.
    forget: () => void (thread.isRunning && thread.call((api) => api.forget()).catch(() => {})),
  };
}
