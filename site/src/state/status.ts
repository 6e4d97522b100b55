/** One sentence on where the work stands. It starts with "Finished" only when nothing is left. */

import { computed } from "@preact/signals";
import { count } from "../common/wording";
import { opening } from "./intake";
import { refusedFiles } from "./problems";
import { readingStatus, type Status } from "./progress";
import { draftReady } from "./readers";
import { review, reviewFailed, reviewHasEveryPage } from "./review";
import { pages } from "./work";

/** What could not be read, each with its file's name. */
export const failures = computed(() => [
  ...refusedFiles.value,
  ...pages.value.flatMap((page) => page.failure.value ?? []),
]);

export const status = computed((): Status => {
  if (opening.value > 0) return { state: "busy", text: "Opening your files…" };
  const reading = readingStatus(pages.value);
  if (reading) return reading;
  if (pages.value.length + failures.value.length === 0) {
    return { state: "idle", text: draftReady.value ? "Ready for your scans" : "Getting ready…" };
  }
  if (!reviewHasEveryPage.value) return { state: "busy", text: "Finding the pairs…" };
  if (reviewFailed.value) return { state: "stopped", text: "The pairs could not be worked out" };
  return { state: "finished", text: finishedText() };
});

function finishedText(): string {
  const pairs = count(review.value?.script.pairs.length ?? 0, "pair");
  const found = `Finished: ${pairs} on ${count(review.value?.read.length ?? 0, "page")}`;
  const failed = failures.value.length;
  return failed > 0 ? `${found}, with ${count(failed, "problem")}` : found;
}
