/** files.json, as scripts/lib/inventory.js writes it: every file of one version of the site. */

import { signal } from "@preact/signals";
import { lazy } from "../common/async";
import { fetchOwn, siteUrl } from "../common/site";

export interface SiteFile {
  readonly path: string;
  readonly bytes: number;
  /** In base 64. */
  readonly sha256: string;
}

export interface Inventory {
  /** Whether TrOCR's export is still going on, under `npm start`. */
  readonly building: boolean;
  readonly files: readonly SiteFile[];
}

export const INVENTORY = "files.json";

/** Milliseconds between asking whether the build has ended. */
const POLL = 2000;

/** This tab's version, which it keeps whatever the server has later. */
export const inventory = signal<Inventory | undefined>();

export const loadInventory = lazy(async function load(): Promise<Inventory> {
  const askAgain = () => setTimeout(() => load().catch(askAgain), POLL);
  const loaded = await fetchInventory("no-cache");
  inventory.value = loaded;
  if (loaded.building) askAgain();
  return loaded;
});

/** The service worker leaves "no-store" to the server, and answers the rest if it can. */
export async function fetchInventory(cache: "no-cache" | "no-store"): Promise<Inventory> {
  return (await fetchOwn(siteUrl(INVENTORY), { cache })).json();
}

/** The files at the top keep their addresses from one version to the next. No others do. */
export const isPage = ({ path }: SiteFile) => !path.includes("/");

export const isModel = ({ path }: SiteFile) => path.startsWith("models/");

export const isTrocr = ({ path }: SiteFile) => path.startsWith("models/trocr/");

export const isCpuRuntime = ({ path }: SiteFile) => /\/ort-wasm[^.]*\.wasm$/.test(path);

/** ONNX Runtime for WebGPU, which only TrOCR uses. */
export const isGpuRuntime = ({ path }: SiteFile) => /\.asyncify.*\.wasm$/.test(path);

/** Whether it is fetched only if the teacher asks for careful reading. */
export const isOptional = (file: SiteFile) => isTrocr(file) || isGpuRuntime(file);

/** A model's name is fixed by its graph, so its hash goes in the query. */
export function addressOf(file: SiteFile): string {
  return siteUrl(isModel(file) ? `${file.path}?${digestOf(file)}` : file.path);
}

/** Enough of its hash to tell it from any other, in letters that suit an address. */
export function digestOf({ sha256 }: SiteFile): string {
  return sha256.replace(/\W/g, "").slice(0, 16);
}

export function sizeOf(files: readonly SiteFile[]): number {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}
