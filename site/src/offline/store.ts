/** The program's own files on this device. Where the browser gives no cache, it is always empty. */

import { computed, signal } from "@preact/signals";
import { keepNothing } from "./keeping";
import { CACHE } from "./names";

/** Why the latest write failed, if it did. */
export const storeFailure = signal<string | undefined>();

/** Whether a whole version is stored. */
export const holdsProgram = signal(false);

/** A device that is to keep nothing still updates what it has, or it would never get a fix. */
export const mayStore = computed(() => !keepNothing.value || holdsProgram.value);

export function canStore(): boolean {
  return "caches" in globalThis && mayStore.peek();
}

export async function read(address: string): Promise<Blob | undefined> {
  try {
    return await (await caches.match(address, { cacheName: CACHE }))?.blob();
  } catch {
    return undefined;
  }
}

/** A full disk stops no reading: the file is used from memory, and fetched again next time. */
export async function write(address: string, content: Blob): Promise<void> {
  if (!canStore()) return;
  try {
    await (await caches.open(CACHE)).put(address, new Response(content));
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    storeFailure.value = full ? "this device’s storage is full" : "the browser would not keep it";
  }
}

export async function addresses(): Promise<Set<string>> {
  const requests = await (await existing())?.keys();
  return new Set(requests?.map(({ url }) => url));
}

export async function remove(isUnwanted: (address: string) => boolean): Promise<void> {
  const cache = await existing();
  const unwanted = [...(await addresses())].filter(isUnwanted);
  await Promise.all(unwanted.map((address) => cache?.delete(address)));
}

/** Opening a cache would create it, on a device that is to keep nothing. */
async function existing(): Promise<Cache | undefined> {
  try {
    return (await caches.has(CACHE)) ? await caches.open(CACHE) : undefined;
  } catch {
    return undefined;
  }
}
