/** Stock TrOCR in transformers.js, as its documentation shows, with every file from our server. */

const PACKAGES = `${location.origin}/node_modules`;
/** The build of ONNX Runtime that transformers.js would take from its CDN. */
const RUNTIME = `${PACKAGES}/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify`;
/** Left at its default, it would cut a long line short. */
const MOST_TOKENS = 64;

/** @returns {Promise<(files: File[]) => Promise<string[]>>} */
export async function startStock() {
  if (!crossOriginIsolated) throw new Error("Without isolation a peer would have only one thread.");
  const library = `${PACKAGES}/@huggingface/transformers/dist/transformers.js`;
  const { env, pipeline } = await import(/* @vite-ignore */ library);
  Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
  Object.assign(env.backends.onnx.wasm, {
    wasmPaths: { mjs: `${RUNTIME}.mjs`, wasm: `${RUNTIME}.wasm` },
    numThreads: navigator.hardwareConcurrency,
  });
  const read = await pipeline("image-to-text", "trocr", { device: "wasm", dtype: "q8" });
  return async (files) => {
    const texts = [];
    for (const file of files) {
      const [line] = await read(file, { max_new_tokens: MOST_TOKENS, use_cache: true });
      texts.push(line.generated_text);
    }
    return texts;
  };
}
