import { Thread } from "../common/thread";
import type { Inference } from "./inference";
import type { Backend, ModelFiles, Runner } from "./runner";

/** Starts a worker and loads every model in `files`. The worker is ended when `life` aborts. */
export async function startRunner(
  backend: Backend,
  files: ModelFiles,
  life?: AbortSignal,
): Promise<Runner> {
  life?.throwIfAborted();
  const thread = new Thread<Inference>(
    backend === "webgpu"
      ? new Worker(new URL("./webgpu.worker.ts", import.meta.url), { type: "module" })
      : new Worker(new URL("./wasm.worker.ts", import.meta.url), { type: "module" }),
  );
  life?.addEventListener("abort", () => thread.stop(`${backend} was given up`));
  await thread
    .call((api) => api.open(files))
    .catch((error) => {
      thread.stop();
      throw error;
    });
  return {
    run: (call) => thread.call((api) => api.run(call)),
    // A worker that has died holds nothing.
    forget: () => void thread.call((api) => api.forget()).catch(() => {}),
  };
}
