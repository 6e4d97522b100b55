/** Which models are to be had, and how far each has got. */

import { signal } from "@preact/signals";
import { lazy, messageOf } from "../common/async";
import type { Model, Models } from "../engines/host";
import { type Catalogue, DRAFTERS, downloadModel, fetchCatalogue } from "../engines/models";
import { onDemand } from "../engines/on-demand";
import type { Backend } from "../engines/runner";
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

/** The models that a draft may use. None is fetched until a page needs it. */
export const draftModels = lazy(async (): Promise<Models> => {
  const [models] = await Promise.all([listDrafters(), warmPageWorkers(), warmDecoder()]);
  draftReady.value = true;
  return models;
});

export function setCareful(wanted: boolean): void {
  careful.value = wanted;
  if (!wanted) download?.abort();
  else if (!trocr.value && trocrProgress.value === undefined) void fetchTrocr();
}

async function listDrafters(): Promise<Models> {
  const manifests = await watchCatalogue();
  const models: Models = {};
  for (const engine of DRAFTERS) {
    const manifest = manifests[engine];
    if (manifest) models[engine] = onDemand(() => downloadModel(engine, manifest));
  }
  return models;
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
