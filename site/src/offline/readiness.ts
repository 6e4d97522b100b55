/** Whether the site would work with no network, and the background work that gets it there. */

import { batch, effect, signal } from "@preact/signals";
import { messageOf } from "../common/async";
import { isBusy } from "./activity";
import { takeControl } from "./control";
import { hasAll } from "./files";
import { fetchInventory, type Inventory, inventory, isOptional, isTrocr } from "./inventory";
import * as store from "./store";
import * as versions from "./versions";

/** Milliseconds with no job before the rest is fetched: time enough to choose the first scans. */
const QUIET = 5000;

/** False where the browser allows no service worker: without HTTPS, say. */
export const isPossible = signal<boolean | undefined>();
export const isReady = signal(false);
/** Whether a newer version than this tab's is stored, and waits for the next visit. */
export const isUpdated = signal(false);
/** Why the latest try at storing the site failed. */
export const failure = signal<string | undefined>();
export const trocrKept = signal<"none" | "part" | "all">("none");

const due = signal(true);

export function keepReady(): void {
  effect(() => {
    if (!store.mayStore.value) return;
    void takeControl().then((controlled) => {
      isPossible.value = controlled;
    });
  });
  effect(() => {
    if (inventory.value) void takeStock();
  });
  effect(() => {
    const own = inventory.value;
    const canStart = isPossible.value && own && !own.building && store.mayStore.value;
    if (!canStart || !due.value || isBusy.value) return;
    const stop = new AbortController();
    const timer = setTimeout(() => void catchUp(own, stop.signal), QUIET);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  });
  addEventListener("online", tryAgain);
}

export function tryAgain(): void {
  due.value = true;
}

export async function removeTrocr(): Promise<void> {
  const everyVersion = [inventory.peek(), await versions.installed()];
  await versions.removeFiles(everyVersion.flatMap((each) => each?.files.filter(isOptional) ?? []));
  await countTrocr();
}

/** Each stored file was verified when it came. `catchUp` verifies them all again at each visit. */
async function takeStock(): Promise<void> {
  const version = await versions.installed();
  store.holdsProgram.value = !!version;
  isReady.value = !!version && (await hasAll(versions.essentialsOf(version)));
  await countTrocr();
}

export async function countTrocr(): Promise<void> {
  const files = inventory.peek()?.files.filter(isTrocr) ?? [];
  const some = [...(await store.addresses())].some(versions.belongsTo(files));
  trocrKept.value = (await hasAll(files)) ? "all" : some ? "part" : "none";
}

async function catchUp(own: Inventory, signal: AbortSignal): Promise<void> {
  const before = await versions.installed();
  const served = await fetchInventory("no-store").catch(() => undefined);
  const latest = served && !served.building ? served : (before ?? own);
  failure.value = undefined;
  const cause = await versions.install(latest, signal).catch(messageOf);
  if (signal.aborted) return;
  if (!cause && versions.isSame(latest, own)) await versions.keepOnly(latest);
  batch(() => {
    due.value = false;
    failure.value = cause ?? undefined;
    // An update that fails leaves the stored version as good as it was.
    if (!cause || versions.isSame(latest, before)) isReady.value = !cause;
    if (!cause) isUpdated.value = !versions.isSame(latest, own);
  });
}
