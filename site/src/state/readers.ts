/** Which models are to be had, and how far each has got. */

import { signal } from "@preact/signals";
import { lazy, messageOf } from "../common/async";
import { Pool } from "../common/pool";
import { CORES } from "../engines/device";
import type { Model, Models } from "../engines/host";
import { type Catalogue, downloadModel, fetchCatalogue } from "../engines/models";
import type { Backend } from "../engines/runner";
import { startRunner } from "../engines/start-runner";
import { startTrocr } from "../engines/trocr";
import { warmDecoder } from "../files/decoder";
import { warmPageWorkers } from "../python/page-workers";
import { notify } from "./problems";

/** Milliseconds between asking whether TrOCR's export has ended. */
const POLL = 2000;

export const catalogue = signal<Catalogue | undefined>();
export const draftReady = signal(false);

/** The "Careful reading" box. */
export const careful = signal(false);
/** From 0 to 1 while TrOCR is downloaded, and 1 while it starts. */
export const trocrProgress = signal<number | undefined>();
export const trocr = signal<Model | undefined>();
export const trocrBackend = signal<Backend | undefined>();

let download: AbortController | undefined;

/** The models that every draft has: PP-OCR, if the site was built with it. */
export const draftModels = lazy(async (): Promise<Models> => {
  const [models] = await Promise.all([startPpocr(), warmPageWorkers(), warmDecoder()]);
  draftReady.value = true;
  return models;
});

export function setCareful(wanted: boolean): void {
  careful.value = wanted;
  if (!wanted) download?.abort();
  else if (!trocr.value && trocrProgress.value === undefined) void fetchTrocr();
}

async function startPpocr(): Promise<Models> {
  const { ppocr } = await watchCatalogue();
  if (!ppocr) return {};
  const files = await downloadModel("ppocr", ppocr);
  const runners = new Pool(CORES, () => startRunner("wasm", files));
  await runners.warm();
  return { ppocr: { files, runners } };
}

async function watchCatalogue(): Promise<Catalogue> {
  const askAgain = () => setTimeout(() => watchCatalogue().catch(askAgain), POLL);
  const latest = await fetchCatalogue();
  catalogue.value = latest;
  if (latest.building) askAgain();
  return latest;
}

async function fetchTrocr(): Promise<void> {
  const manifest = catalogue.value?.trocr;
  if (!manifest) return;
  download = new AbortController();
  const { signal } = download;
  trocrProgress.value = 0;
  try {
    const files = await downloadModel("trocr", manifest, { signal, onProgress });
    trocr.value = await startTrocr(files, (backend) => {
      trocrBackend.value = backend;
    });
  } catch (error) {
    if (!signal.aborted) notify(`The careful reader could not start: ${messageOf(error)}.`);
    download.abort();
    careful.value = false;
  } finally {
    trocrProgress.value = undefined;
  }
}

function onProgress(fraction: number): void {
  if (!download?.signal.aborted) trocrProgress.value = Math.floor(fraction * 100) / 100;
}
