/** The choice to keep nothing on this device, which is the one thing that is then kept. */

import { signal } from "@preact/signals";
import { PREFIX } from "./names";

export const KEEP_NOTHING = `${PREFIX}-keep-nothing`;

export const keepNothing = signal(isChosen());

export function setKeepNothing(chosen: boolean): void {
  keepNothing.value = chosen;
  if (chosen) localStorage.setItem(KEEP_NOTHING, "yes");
  else localStorage.removeItem(KEEP_NOTHING);
}

addEventListener("storage", () => {
  keepNothing.value = isChosen();
});

function isChosen(): boolean {
  try {
    return localStorage.getItem(KEEP_NOTHING) !== null;
  } catch {
    // A browser that forbids storage has made the choice.
    return true;
  }
}
