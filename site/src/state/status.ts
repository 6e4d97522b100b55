/** One sentence on where the work stands. It starts with "Finished" only when nothing is left. */

import { computed } from "@preact/signals";
import { count } from "../common/wording";
import { opening } from "./intake";
import { refusedFiles } from "./problems";
import { needOf } from "./queue";
import { careful, catalogue, draftReady, trocr, trocrProgress } from "./readers";
import { review, reviewFailed, reviewHasEveryPage } from "./review";
import { pages } from "./work";

export interface Status {
  readonly state: "idle" | "busy" | "needs-reader" | "stopped" | "finished";
  readonly text: string;
}

/** What could not be read, each with its file's name. */
export const failures = computed(() => [
  ...refusedFiles.value,
  ...pages.value.flatMap((page) => page.failure.value ?? []),
]);

export const status = computed((): Status => {
  const left = pages.value.filter((page) => needOf(page));
  const needs = left.filter((page) => !page.stopped.value).map(needOf);
  const text = busyText(needs);
  if (text) return { state: "busy", text };
  if (needs.length > 0) return { state: "needs-reader", text: readerText() };
  if (left.length > 0) {
    return { state: "stopped", text: `Stopped, with ${count(left.length, "page")} left to read` };
  }
  if (pages.value.length + failures.value.length === 0) {
    return { state: "idle", text: draftReady.value ? "Ready for your scans" : "Getting ready…" };
  }
  if (!reviewHasEveryPage.value) return { state: "busy", text: "Finding the pairs…" };
  if (reviewFailed.value) return { state: "stopped", text: "The pairs could not be worked out" };
  return { state: "finished", text: finishedText() };
});

function busyText(needs: ReturnType<typeof needOf>[]): string | undefined {
  const total = pages.value.length;
  const next = (left: number) => `page ${Math.min(total - left + 1, total)} of ${total}…`;
  const drafts = needs.filter((need) => need === "draft").length;
  if (opening.value > 0) return "Opening your files…";
  if (drafts > 0 && !draftReady.value)
    return `Getting ready, with ${count(drafts, "page")} queued…`;
  if (drafts > 0) return `Reading ${next(drafts)}`;
  if (needs.length === 0 || !careful.value) return undefined;
  if (trocr.value) return `Taking a second look at ${next(needs.length)}`;
  return trocrProgress.value === 1
    ? "Starting the careful reader…"
    : "Fetching the careful reader…";
}

function readerText(): string {
  if (catalogue.value?.trocr) return "The handwriting is waiting for its reader";
  return catalogue.value?.building
    ? "The handwriting is waiting for its reader, which is still being built"
    : "This site was built without a handwriting reader";
}

function finishedText(): string {
  const pairs = count(review.value?.script.pairs.length ?? 0, "pair");
  const found = `Finished: ${pairs} on ${count(review.value?.read.length ?? 0, "page")}`;
  const failed = failures.value.length;
  return failed > 0 ? `${found}, with ${count(failed, "problem")}` : found;
}
