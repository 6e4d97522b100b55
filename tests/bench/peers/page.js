/**
 * The peer that the address names, used as its own README shows. The page has the same input and
 * status as our site, so that one stopwatch times all of them.
 */

import { PaddleOCR } from "@paddleocr/paddleocr-js";
import { env } from "onnxruntime-web";
import { PaddleOcrService } from "ppu-paddle-ocr/web";
import { createScheduler, createWorker } from "tesseract.js";

/** @typedef {(files: File[]) => Promise<string[]>} Read */

const CORES = navigator.hardwareConcurrency;

const startTesseract = () =>
  createWorker("eng", undefined, { workerPath: "/worker.min.js", corePath: "/", langPath: "/" });

/** @type {Record<string, () => Promise<Read>>} */
const PEERS = {
  async "ppu-paddle-ocr"() {
    env.wasm.wasmPaths = `${location.origin}/`;
    env.wasm.numThreads = CORES;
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

  async "paddleocr-js"() {
    const reader = await PaddleOCR.create({
      textDetectionModelName: "detector",
      textDetectionModelAsset: { url: "/detector.tar" },
      textRecognitionModelName: "reader",
      textRecognitionModelAsset: { url: "/reader.tar" },
      ortOptions: { backend: "wasm", wasmPaths: `${location.origin}/`, numThreads: CORES },
    });
    return async (files) =>
      (await reader.predict(files)).map(({ items }) => items.map(({ text }) => text).join(" "));
  },

  async "Tesseract.js, all cores"() {
    const scheduler = createScheduler();
    const workers = await Promise.all(Array.from({ length: CORES }, startTesseract));
    for (const worker of workers) scheduler.addWorker(worker);
    return (files) =>
      Promise.all(files.map(async (file) => (await scheduler.addJob("recognize", file)).data.text));
  },

  async "Tesseract.js"() {
    const worker = await startTesseract();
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
