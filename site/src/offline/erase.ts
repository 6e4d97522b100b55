/** erase.html. It is a page of its own so that nothing is left running that could write again. */

import { deleteDB } from "idb";
import { messageOf } from "../common/async";
import { siteUrl } from "../common/site";
import { KEEP_NOTHING, keepNothing } from "./keeping";
import { CACHE, ERASE_ORDER, PREFIX, TAB_LOCK } from "./names";
import "./ui/prose.css";

/** Milliseconds for the page that sent us here to let go of its lock. */
const HANDOVER = 1000;

const say = (heading: string, text: string) => {
  (document.querySelector("h1") as HTMLElement).textContent = heading;
  (document.querySelector("h1 + p") as HTMLElement).textContent = text;
};

async function eraseWhenAlone(): Promise<void> {
  if (!isSecureContext) return eraseData();
  const waiting = setTimeout(
    () =>
      say("Close Inkpair’s other tabs", "Everything will be erased as soon as they are closed."),
    HANDOVER,
  );
  await navigator.locks.request(TAB_LOCK, async () => {
    clearTimeout(waiting);
    await eraseData();
    await eraseProgram();
  });
}

async function eraseData(): Promise<void> {
  const isOurs = (name: string) => name.startsWith(`${PREFIX}-`);
  const databases = (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
  await Promise.all(databases.filter(isOurs).map((name) => deleteDB(name)));
  // A shared computer must not go back to keeping classes.
  const spared = keepNothing.peek() ? KEEP_NOTHING : undefined;
  for (const storage of [localStorage, sessionStorage]) {
    const keys = Object.keys(storage).filter((key) => isOurs(key) && key !== spared);
    for (const key of keys) storage.removeItem(key);
  }
}

async function eraseProgram(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.scope === siteUrl("")) await registration.unregister();
  await caches.delete(CACHE);
}

if (sessionStorage.getItem(ERASE_ORDER)) {
  // The look of this page is among what is about to go.
  addEventListener("load", () => {
    eraseWhenAlone().then(
      () =>
        say("Everything is erased", "Files that you downloaded are still where you saved them."),
      (error) => say("Not everything was erased", `${messageOf(error)} Reload to try again.`),
    );
  });
} else {
  location.replace("./");
}
