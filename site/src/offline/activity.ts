/** Whether the teacher is waiting for something, which background downloads must not slow. */

import { computed, signal } from "@preact/signals";

const tasks = signal(0);

export const isBusy = computed(() => tasks.value > 0);

export async function whileBusy<T>(task: () => Promise<T>): Promise<T> {
  tasks.value = tasks.peek() + 1;
  try {
    return await task();
  } finally {
    tasks.value = tasks.peek() - 1;
  }
}
