/** Getting the site's files, from this device or else the server, each checked by its hash. */

import { computed, signal } from "@preact/signals";
import { Pool } from "../common/pool";
import { whileBusy } from "./activity";
import { underServiceWorker } from "./control";
import { download, isIntact, type Watcher } from "./download";
import { addressOf, isPage, loadInventory, type SiteFile, sizeOf } from "./inventory";
import * as store from "./store";

/** Enough to keep a line busy through hundreds of small files. */
const AT_ONCE = 4;

interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface Request {
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

const underWay = signal<ReadonlyMap<object, Progress>>(new Map());

/** The whole percentage of all that is being downloaded, while anything is. */
export const downloadPercent = computed(() => {
  const sum = (key: keyof Progress) =>
    [...underWay.value.values()].reduce((total, each) => total + each[key], 0);
  return underWay.value.size > 0 ? Math.floor((100 * sum("done")) / sum("total")) : undefined;
});

export async function hasAll(files: readonly SiteFile[]): Promise<boolean> {
  const kept = await store.addresses();
  return files.length > 0 && files.every((file) => kept.has(addressOf(file)));
}

/** For files that a job is waiting for. */
export function obtainNow(files: readonly SiteFile[], request?: Request): Promise<Blob[]> {
  return whileBusy(() => obtain(files, request));
}

/**
 * Stores files that workers are about to fetch for themselves, so that they come once and verified.
 * With no service worker to hand them over, that would only fetch them twice.
 */
export function prefetch(isWanted: (file: SiteFile) => boolean): Promise<void> {
  return whileBusy(async () => {
    if (!(await underServiceWorker())) return;
    const [{ files }, kept] = await Promise.all([loadInventory(), store.addresses()]);
    await obtain(files.filter((file) => isWanted(file) && !kept.has(addressOf(file))));
  });
}

export async function obtain(files: readonly SiteFile[], request: Request = {}): Promise<Blob[]> {
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, request.signal ?? ended.signal]);
  const lines = new Pool(AT_ONCE, async () => {});
  const arrived = new Map<SiteFile, number>();
  const total = sizeOf(files);

  const obtainOne = async (file: SiteFile) => {
    const kept = await readIntact(file);
    if (kept) arrived.set(file, file.bytes);
    return kept ?? downloadAndKeep(file, { signal, onBytes: (bytes) => report(file, bytes) });
  };

  const report = (file: SiteFile, bytes: number) => {
    if (signal.aborted) return;
    const done = [...arrived.set(file, bytes).values()].reduce((sum, each) => sum + each);
    underWay.value = new Map(underWay.peek()).set(ended, { done, total });
    request.onProgress?.(done / total);
  };

  try {
    return await Promise.all(files.map((file) => lines.use(signal, () => obtainOne(file))));
  } finally {
    ended.abort();
    underWay.value = new Map([...underWay.peek()].filter(([key]) => key !== ended));
  }
}

export async function readIntact(file: SiteFile): Promise<Blob | undefined> {
  const content = await store.read(addressOf(file));
  return content && (await isIntact(content, file)) ? content : undefined;
}

async function downloadAndKeep(file: SiteFile, watcher: Watcher): Promise<Blob> {
  const content = await download(file, watcher);
  // Storing a page switches versions, which must wait until all else is there.
  if (isPage(file)) return content;
  await store.write(addressOf(file), content);
  // The stored copy takes no memory.
  return (await readIntact(file)) ?? content;
}
