import { signal } from "@preact/signals";

/** A message for each file that gave no pages. These go into the JSON as well. */
export const refusedFiles = signal<readonly string[]>([]);

/** Other things that went wrong and that the teacher should know. */
export const notices = signal<readonly string[]>([]);

export function notify(message: string): void {
  notices.value = [...new Set([...notices.peek(), message])];
}
