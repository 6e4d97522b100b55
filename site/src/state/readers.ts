/** Which models are to be had, and how far each has got. */

import { computed, signal } from "@preact/signals";
import { lazy, messageOf } from "../common/async";
import type { Model, Models } from "../engines/host";
import { catalogueOf, DRAFTERS, type Manifest, manifestOf, obtainModel } from "../engines/models";
import { onDemand } from "../engines/on-demand";
import type { Backend } from "../engines/runner";
import { startTrocr } from "../engines/trocr";
import { warmDecoder } from "../files/decoder";
import { hasAll } from "../offline/files";
import { inventory, loadInventory } from "../offline/inventory";
import { countTrocr } from "../offline/readiness";
import { canStore } from "../offline/store";
import { warmPageWorker } from "../python/page-workers";
import { notify } from "./problems";

export const catalogue = computed(() => inventory.value && catalogueOf(inventory.value));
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
  const [site] = await Promise.all([loadInventory(), warmPageWorker(), warmDecoder()]);
  const models: Models = {};
  for (const engine of DRAFTERS) {
    const manifest = manifestOf(engine, site);
    if (manifest) models[engine] = onDemand(() => obtainModel(manifest));
  }
  draftReady.value = true;
  // A failure is reported by the first page that needs it.
  startIfStored(models.ppocr, manifestOf("ppocr", site)).catch(() => {});
  return models;
});

export function setCareful(wanted: boolean): void {
  careful.value = wanted;
  if (!wanted) download?.abort();
  else if (!trocr.value && trocrProgress.value === undefined) void fetchTrocr();
}

/** A core is idle while Python cleans the first page, and most pages then want this model. */
async function startIfStored(model?: Model, manifest: Manifest = []): Promise<void> {
  if (await hasAll(manifest)) (await model?.runners.take(new AbortController().signal))?.release();
}

async function fetchTrocr(): Promise<void> {
  const manifest = catalogue.value?.trocr;
  if (!manifest) return;
  download = new AbortController();
  const { signal } = download;
  trocrProgress.value = 0;
  // Asks the browser not to clear so large a download when the disk runs low.
  if (canStore()) void navigator.storage.persist();
  try {
    const files = await obtainModel(manifest, { signal, onProgress }).finally(countTrocr);
    trocrProgress.value = 1;
    trocr.value = await startTrocr(files, (backend) => {
      trocrBackend.value = backend;
    });
  } catch (error) {
    if (!signal.aborted) notify(`The careful reader could not start: ${messageOf(error)}.`);
    careful.value = false;
  } finally {
    trocrProgress.value = undefined;
  }
}

function onProgress(fraction: number): void {
  trocrProgress.value = Math.floor(fraction * 100) / 100;
}
