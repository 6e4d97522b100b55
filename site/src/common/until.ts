import { effect } from "@preact/signals";

/** Resolves once `condition`, which reads signals, holds. */
export async function until(condition: () => boolean): Promise<void> {
  let stopWatching = () => {};
  await new Promise<void>((resolve) => {
    stopWatching = effect(() => void (condition() && resolve()));
  });
  stopWatching();
}
