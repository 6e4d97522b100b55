/**
 * Keeping one whole version of the site on this device. A newer one is fetched beside it, and takes
 * over by replacing the few pages at the top. The older files stay for as long as a tab may want them.
 */

import { siteUrl } from "../common/site";
import { partsOf } from "./download";
import { hasAll, obtain } from "./files";
import {
  addressOf,
  INVENTORY,
  type Inventory,
  isGpuRuntime,
  isOptional,
  isPage,
  isTrocr,
  type SiteFile,
} from "./inventory";
import { TAB_LOCK } from "./names";
import * as store from "./store";

export function isSame(one: Inventory | undefined, other: Inventory | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The version that the next visit will get. */
export async function installed(): Promise<Inventory | undefined> {
  const content = await store.read(siteUrl(INVENTORY));
  return content && new Response(content).json().catch(() => undefined);
}

export function essentialsOf({ files }: Inventory): SiteFile[] {
  return files.filter((file) => !isOptional(file));
}

/** Verifies what is here already, and fetches the rest. Rejects unless all of it is then stored. */
export async function install(version: Inventory, signal: AbortSignal): Promise<void> {
  const wanted = [...essentialsOf(version), ...(await changedExtras(version))];
  const [pages, rest] = [wanted.filter(isPage), wanted.filter((file) => !isPage(file))];
  store.storeFailure.value = undefined;
  await obtain(rest, { signal });
  await insistOn(rest);
  const contents = await obtain(pages, { signal });
  await Promise.all(pages.map((page, at) => store.write(addressOf(page), contents[at] as Blob)));
  await insistOn(pages);
  await store.write(siteUrl(INVENTORY), new Blob([JSON.stringify(version)]));
}

/** Optional files whose older selves are here. The rest are verified when used, being so large. */
async function changedExtras({ files }: Inventory): Promise<SiteFile[]> {
  const [before, kept] = [await installed(), await store.addresses()];
  const isKept = (file: SiteFile) => kept.has(addressOf(file));
  return [isTrocr, isGpuRuntime].flatMap((isOfKind) => {
    const older = before?.files.filter(isOfKind) ?? [];
    return older.length > 0 && older.every(isKept)
      ? files.filter((file) => isOfKind(file) && !isKept(file))
      : [];
  });
}

/** Drops every file but this version's, unless another tab is open, which may be an older one. */
export async function keepOnly({ files }: Inventory): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if (held.filter(({ name }) => name === TAB_LOCK).length > 1) return;
  const isOurs = belongsTo(files);
  await store.remove((address) => !isOurs(address) && address !== siteUrl(INVENTORY));
}

export function removeFiles(files: readonly SiteFile[]): Promise<void> {
  return store.remove(belongsTo(files));
}

/** Whether an address is that of one of these files, or of a part of one. */
export function belongsTo(files: readonly SiteFile[]): (address: string) => boolean {
  const starts = new Set(files.flatMap((file) => [addressOf(file), partsOf(file)]));
  return (address) => starts.has(address) || starts.has(address.replace(/\d+$/, ""));
}

async function insistOn(files: readonly SiteFile[]): Promise<void> {
  const failure = store.storeFailure.peek();
  if (failure || !(await hasAll(files))) throw new Error(failure ?? "the browser did not keep it");
}
