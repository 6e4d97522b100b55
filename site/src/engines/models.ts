/** The models that this site was built with. */

import { fetchOwn, siteUrl } from "../common/site";
import type { ModelFiles } from "./runner";

export type Manifest = Readonly<Record<string, { bytes: number; sha256: string }>>;

/** The engines that a draft may use, if the site has them. */
export const DRAFTERS = ["ppocr", "numerals", "hindi"] as const;
export type Served = (typeof DRAFTERS)[number] | "trocr";

/** models/index.json, as scripts/lib/site.js writes it. */
export interface Catalogue extends Readonly<Record<Served, Manifest | null>> {
  readonly building: boolean;
}

export async function fetchCatalogue(): Promise<Catalogue> {
  return (await fetchOwn(siteUrl("models/index.json"), { cache: "no-cache" })).json();
}

export function sizeOf(manifest: Manifest): number {
  return Object.values(manifest).reduce((sum, { bytes }) => sum + bytes, 0);
}

export async function downloadModel(
  engine: Served,
  manifest: Manifest,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (fraction: number) => void } = {},
): Promise<ModelFiles> {
  const total = sizeOf(manifest);
  let received = 0;
  const count = (chunk: Uint8Array, next: TransformStreamDefaultController<Uint8Array>) => {
    received += chunk.length;
    onProgress?.(received / total);
    next.enqueue(chunk);
  };
  const files = Object.entries(manifest).map(async ([name, { bytes, sha256 }]) => {
    // The hash outdates any copy that the browser has of an earlier build.
    const url = siteUrl(`models/${engine}/${name}?${sha256.slice(0, 16)}`);
    const { body } = await fetchOwn(url, { signal });
    const counted = body?.pipeThrough(new TransformStream({ transform: count }));
    const file = await new Response(counted).blob();
    if (file.size !== bytes) throw new Error(`${name} arrived incomplete`);
    return [name, file] as const;
  });
  return new Map(await Promise.all(files));
}
