/** Starting TrOCR on the better of its two back ends. */

import { messageOf } from "../common/async";
import { Pool } from "../common/pool";
import { readsKnownAnswer } from "../python/page-workers";
import { TROCR_WORKERS } from "./device";
import { withFailover } from "./failover";
import type { Model } from "./host";
import type { Backend, ModelFiles, Runners } from "./runner";
import { RUNTIMES, startRunner } from "./start-runner";

/** Milliseconds for a GPU to load the weights, compile its shaders and read one word twice. */
const GPU_PATIENCE = 60_000;

/** `?trocr=wasm` or `?trocr=webgpu` overrules the timing, but never the known answer. */
const FORCED = new URLSearchParams(location.search).get("trocr");

/** `onBackend` hears of the choice, and again if the GPU fails later on. */
export async function startTrocr(
  files: ModelFiles,
  onBackend: (backend: Backend) => void,
): Promise<Model> {
  const wasmLife = new AbortController();
  const wasm = new Pool(TROCR_WORKERS, () => startRunner("wasm", files, wasmLife.signal));
  const gpuLife = new AbortController();
  const gpu = new Pool(1, () => startRunner("webgpu", files, gpuLife.signal));
  const giveUpGpu = (cause: unknown) => {
    console.warn(`TrOCR leaves the GPU: ${messageOf(cause)}`);
    gpuLife.abort();
    onBackend("wasm");
  };
  try {
    if (await hasGpu()) {
      await RUNTIMES.webgpu.fetch();
      await tryGpu(model(files, gpu), gpuLife);
      onBackend("webgpu");
      return model(files, withFailover(gpu, wasm, giveUpGpu));
    }
  } catch (error) {
    giveUpGpu(error);
  }
  await Promise.all([wasm.warm(), timeKnownAnswer(model(files, wasm))]).catch((error) => {
    wasmLife.abort();
    throw error;
  });
  onBackend("wasm");
  return model(files, wasm);
}

function model(files: ModelFiles, runners: Runners): Model {
  return { files: async () => files, runners };
}

async function hasGpu(): Promise<boolean> {
  if (FORCED === "wasm") return false;
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  // A software adapter is fifty times slower than WebAssembly: no need to time it.
  return !!adapter && (FORCED === "webgpu" || !adapter.info?.isFallbackAdapter);
}

/** Throws unless the GPU gives the known answer, and sooner than WebAssembly would. */
async function tryGpu(gpu: Model, life: AbortController): Promise<void> {
  if (FORCED === "webgpu") {
    await timeKnownAnswer(gpu);
    return;
  }
  const timer = setTimeout(() => life.abort(), GPU_PATIENCE);
  const onGpu = await timeKnownAnswer(gpu)
    .then(() => timeKnownAnswer(gpu))
    .finally(() => clearTimeout(timer));
  const onWasm = await timeWasm(await gpu.files()).catch(() => Number.POSITIVE_INFINITY);
  if (onWasm < onGpu) throw new Error(`it took ${onGpu} ms a word, and WebAssembly ${onWasm}`);
}

/** On a worker of its own, whose memory is given back if the GPU wins. */
async function timeWasm(files: ModelFiles): Promise<number> {
  const life = new AbortController();
  const runners = new Pool(1, () => startRunner("wasm", files, life.signal));
  try {
    await runners.warm();
    return Math.round((await timeKnownAnswer(model(files, runners))) / TROCR_WORKERS);
  } finally {
    life.abort();
  }
}

async function timeKnownAnswer(trocr: Model): Promise<number> {
  const start = performance.now();
  if (!(await readsKnownAnswer(trocr))) throw new Error("it misread its test word");
  return Math.round(performance.now() - start);
}
