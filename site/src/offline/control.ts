/** Putting this tab under the service worker, where the browser allows one. */

import { siteUrl } from "../common/site";
import { mayStore } from "./store";

/** Milliseconds that the first job may be held up. It takes a tenth of that. */
const PATIENCE = 2000;

let control: Promise<boolean> | undefined;

/** Whether the service worker answers this tab's requests. */
export function takeControl(): Promise<boolean> {
  if (!mayStore.peek()) return Promise.resolve(false);
  control ??= register().catch(() => false);
  return control;
}

/** A worker that starts any sooner would go to the network for its files, even when offline. */
export function underServiceWorker(): Promise<boolean> {
  const late = new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE, false));
  return Promise.race([takeControl(), late]);
}

async function register(): Promise<boolean> {
  const { serviceWorker } = navigator;
  const script = siteUrl("service-worker.js");
  if (serviceWorker.controller?.scriptURL === script) return true;
  const claimed = new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", resolve);
  });
  const { active } = await serviceWorker.register(script);
  // One that is active already, as after a hard reload, claims the tab only when asked.
  active?.postMessage("claim");
  await claimed;
  return true;
}
