/**
 * The peer that the address names, used as its own README shows. The page has the same input and
 * status as our site, so that one stopwatch times all of them.
 */

import { env } from "onnxruntime-web";
import { PaddleOcrService } from "ppu-paddle-ocr/web";
import { createWorker } from "tesseract.js";

/** @typedef {(files: File[]) => Promise<string[]>} Read */

/** @type {Record<string, () => Promise<Read>>} */
const PEERS = {
  async "ppu-paddle-ocr"() {
    env.wasm.wasmPaths = `${location.origin}/`;
    env.wasm.numThreads = navigator.hardwareConcurrency;
    const service = new PaddleOcrService({
      model: {
        detection: "/detector.onnx",
        recognition: "/reader.onnx",
        charactersDictionary: "/alphabet.txt",
      },
    });
    await service.initialize();
    return async (files) => {
      const images = await Promise.all(files.map((file) => file.arrayBuffer()));
      // It would otherwise remember the answer for a page that it has seen.
      const results = await service.batchRecognize(images, { noCache: true });
      return results.map((result) => result.text);
    };
  },

  async "Tesseract.js"() {
    const worker = await createWorker("eng", undefined, {
      workerPath: "/worker.min.js",
      corePath: "/",
      langPath: "/",
    });
    return async (files) => {
      const texts = [];
      for (const file of files) texts.push((await worker.recognize(file)).data.text);
      return texts;
    };
  },
};

if (!crossOriginIsolated) throw new Error("Without isolation a peer would have only one thread.");
const start = PEERS[new URLSearchParams(location.search).get("peer") ?? ""];
const [input, status, output] = document.querySelectorAll("input, [role=status], pre");
if (!(start && input instanceof HTMLInputElement && status && output)) throw new Error("No peer.");

const read = await start();
input.addEventListener("change", async () => {
  status.textContent = "Reading";
  output.textContent = (await read([...(input.files ?? [])])).join("\n");
  input.value = "";
  status.textContent = "Finished";
});
document.documentElement.dataset.engines = "ready";
