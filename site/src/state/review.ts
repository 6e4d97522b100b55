/** The pairs, derived from the readings and the edits by the script worker, and kept in step. */

import { computed, effect, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { messageOf } from "../common/async";
import type { ScriptWorker } from "../python/script.worker";
import scriptWorker from "../python/script.worker.ts?worker&url";
import { pythonThread } from "../python/thread";
import type { Explanation, LineEdit, Page, Review } from "../python/types.generated";
import type { ScriptPage } from "./page";
import { notify } from "./problems";
import { type Changes, changes, type LineRef, pages } from "./work";

export interface ReadPage {
  readonly page: ScriptPage;
  readonly reading: Page;
}

interface Inputs {
  /** A review's page numbers are indices of this. */
  readonly read: readonly ReadPage[];
  readonly changes: Changes;
  readonly crf: File | undefined;
}

/** A review together with what it was made from, which may be a moment behind. */
export interface Reviewed extends Review, Inputs {}

/** A school's own CRF, while one is in use. */
export const crf = signal<File | undefined>();
export const review = signal<Reviewed | undefined>();

const thread = pythonThread<ScriptWorker>(scriptWorker, { prepare: restore });

const read = computed(() =>
  pages.value.flatMap((page) => (page.reading.value ? { page, reading: page.reading.value } : [])),
);
const inputs = computed(
  (): Inputs => ({ read: read.value, changes: changes.value, crf: crf.value }),
);
const settled = signal<Inputs | undefined>();

export const reviewHasEveryPage = computed(() => settled.value?.read === read.value);
/** Whether the latest inputs gave no review, so that the one on show is out of date. */
export const reviewFailed = signal(false);

let updating: Promise<void> | undefined;

export function keepReviewing(): void {
  effect(() => {
    // Changes that come while the worker is busy are taken together afterwards.
    if (inputs.value !== settled.peek()) updating ??= catchUp();
  });
}

/** Calls the script worker once it has seen every change so far. */
export async function askDesk<T>(use: (api: Remote<ScriptWorker>) => Promise<T>): Promise<T> {
  while (updating) await updating;
  return thread.insist(use);
}

export function explain({ page, line }: LineRef): Promise<Explanation | null> {
  return askDesk(async (api) => {
    const index = review.peek()?.read.findIndex((each) => each.page === page) ?? -1;
    return index < 0 ? null : api.explain(index, line);
  });
}

export async function loadCrf(file: File | undefined): Promise<void> {
  try {
    await askDesk((api) => api.useCrf(file));
    crf.value = file;
  } catch (error) {
    notify(messageOf(error));
  }
}

async function catchUp(): Promise<void> {
  while (settled.peek() !== inputs.peek()) {
    const wanted = inputs.peek();
    try {
      review.value = { ...wanted, ...(await derive(wanted)) };
      reviewFailed.value = false;
    } catch (error) {
      reviewFailed.value = true;
      notify(`The pairs could not be worked out: ${messageOf(error)}`);
    }
    settled.value = wanted;
  }
  updating = undefined;
}

/** Brings a worker that replaces a lost one to where that one was. */
async function restore(api: Remote<ScriptWorker>): Promise<void> {
  const shown = review.peek();
  if (crf.peek()) await api.useCrf(crf.peek());
  if (!shown) return;
  const readings = shown.read.map(({ reading }) => reading);
  await api.review(editsOf(shown), readings);
}

function editsOf({ read, changes }: Inputs): LineEdit[] {
  return read.flatMap(({ page }, index) =>
    [...(changes.get(page) ?? [])].map(
      ([line, { tag = null, words = null }]): LineEdit => ({ page: index, line, tag, words }),
    ),
  );
}

async function derive(inputs: Inputs): Promise<Review> {
  const { read } = inputs;
  const samePages = !reviewFailed.peek() && read === settled.peek()?.read;
  const readings = samePages ? undefined : read.map(({ reading }) => reading);
  const start = performance.now();
  const derived = await thread.insist((api) => api.review(editsOf(inputs), readings));
  performance.measure(samePages ? "review an edit" : "review new pages", { start });
  return derived;
}
