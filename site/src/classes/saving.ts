/** Writes that have yet to reach the disk. One that fails is kept, and tried again with the next. */

import { signal } from "@preact/signals";
import { storageProblem } from "./storage";

/** Why the latest work is not on the disk. */
export const saveFailure = signal<string | undefined>();
export const saving = signal(false);

const waiting = new Map<string, () => Promise<void>>();

/** `write` replaces any earlier one with the same `key` that is still waiting. */
export function saveSoon(key: string, write: () => Promise<void>): Promise<void> {
  waiting.set(key, write);
  return saveNow();
}

export async function saveNow(): Promise<void> {
  if (saving.peek()) return;
  saving.value = true;
  const failed = new Map<unknown, string>();
  for (let next = nextWrite(failed); next; next = nextWrite(failed)) {
    const [key, write] = next;
    try {
      await write();
      if (waiting.get(key) === write) waiting.delete(key);
    } catch (error) {
      failed.set(write, storageProblem(error));
    }
  }
  saveFailure.value = waiting.size > 0 ? [...failed.values()].at(-1) : undefined;
  saving.value = false;
}

function nextWrite(failed: ReadonlyMap<unknown, string>) {
  return [...waiting].find(([, write]) => !failed.has(write));
}
