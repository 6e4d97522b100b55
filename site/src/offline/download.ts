/** One file from the server. It is stored in parts as it comes, so a broken download resumes. */

import { messageOf } from "../common/async";
import { fetchOwn, siteUrl } from "../common/site";
import { addressOf, digestOf, isModel, isPage, type SiteFile } from "./inventory";
import * as store from "./store";

/** Bytes: the most that an interruption wastes. */
const PART = 2e6;
const ATTEMPTS = 3;

export interface Watcher {
  readonly signal?: AbortSignal;
  /** Hears how much of the file has come so far. */
  readonly onBytes?: (bytes: number) => void;
}

export async function download(file: SiteFile, watcher: Watcher): Promise<Blob> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      const content = await fetchRest(file, cacheMode(file, attempt), watcher);
      await dropParts(file);
      if (await isIntact(content, file)) return content;
      throw new Error("it arrived damaged");
    } catch (error) {
      watcher.signal?.throwIfAborted();
      if (attempt < ATTEMPTS) continue;
      const cause = error instanceof TypeError ? "there is no connection" : messageOf(error);
      throw new Error(`${file.path.split("/").at(-1)} could not be downloaded: ${cause}`);
    }
  }
}

/** The browser checks the hash. Unlike `crypto.subtle`, this also works without HTTPS. */
export async function isIntact(content: Blob, { bytes, sha256 }: SiteFile): Promise<boolean> {
  if (content.size !== bytes) return false;
  const url = URL.createObjectURL(content);
  const checked = await fetch(url, { integrity: `sha256-${sha256}` }).catch(() => undefined);
  URL.revokeObjectURL(url);
  return checked !== undefined;
}

/** What the address of each of a file's parts starts with. */
export function partsOf(file: SiteFile): string {
  return siteUrl(`parts/${digestOf(file)}/`);
}

/** The browser's own cache saves fetching code twice, but would hold a second copy of a model. */
function cacheMode(file: SiteFile, attempt: number): RequestCache {
  const fresh = attempt > 1 || isPage(file) || (isModel(file) && store.canStore());
  return fresh ? "no-store" : "default";
}

async function fetchRest(file: SiteFile, cache: RequestCache, watcher: Watcher): Promise<Blob> {
  const kept = await keptParts(file);
  const start = new Blob(kept).size;
  const headers = start > 0 ? { Range: `bytes=${start}-` } : undefined;
  const response = await fetchOwn(addressOf(file), { cache, headers, signal: watcher.signal });
  // A server that knows no ranges sends the whole file.
  const parts = response.status === 206 ? kept : [];
  let offset = new Blob(parts).size;
  for await (const part of inParts(response, (bytes) => watcher.onBytes?.(offset + bytes))) {
    if (offset + part.size < file.bytes) await store.write(partsOf(file) + offset, part);
    parts.push(part);
    offset += part.size;
  }
  return new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
}

async function* inParts({ body }: Response, onBytes: (ofThisPart: number) => void) {
  // Safari cannot iterate over a stream.
  const reader = body?.getReader();
  let chunks: BlobPart[] = [];
  let bytes = 0;
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    chunks.push(next.value);
    bytes += next.value.length;
    onBytes(bytes);
    if (bytes < PART) continue;
    yield new Blob(chunks);
    [chunks, bytes] = [[], 0];
  }
  yield new Blob(chunks);
}

async function keptParts(file: SiteFile, offset = 0): Promise<Blob[]> {
  const part = await store.read(partsOf(file) + offset);
  return part?.size ? [part, ...(await keptParts(file, offset + part.size))] : [];
}

async function dropParts(file: SiteFile): Promise<void> {
  if (file.bytes > PART) await store.remove((address) => address.startsWith(partsOf(file)));
}
