/** Where the reading of some pages stands, in a sentence. */

import { count } from "../common/wording";
import type { ScriptPage } from "./page";
import { needOf } from "./queue";
import { careful, catalogue, draftReady, trocr, trocrProgress } from "./readers";

export interface Status {
  readonly state: "idle" | "busy" | "needs-reader" | "stopped" | "finished";
  readonly text: string;
}

/** Nothing, once no reading is left to do. */
export function readingStatus(pages: readonly ScriptPage[]): Status | undefined {
  const left = pages.filter((page) => needOf(page));
  const needs = left.filter((page) => !page.stopped.value).map(needOf);
  const text = busyText(needs, pages.length);
  if (text) return { state: "busy", text };
  if (needs.length > 0) return { state: "needs-reader", text: readerText() };
  if (left.length > 0) {
    return { state: "stopped", text: `Stopped, with ${count(left.length, "page")} left to read` };
  }
  return undefined;
}

function busyText(needs: ReturnType<typeof needOf>[], total: number): string | undefined {
  const next = (left: number) => `page ${Math.min(total - left + 1, total)} of ${total}…`;
  const drafts = needs.filter((need) => need === "draft").length;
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
