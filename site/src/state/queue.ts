/** Decides which page is read next, and how. Drafts go before second readings. */

import { batch, computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import { messageOf } from "../common/async";
import { until } from "../common/until";
import { PAGE_WORKERS } from "../engines/device";
import type { Job } from "../engines/host";
import { decodePage, drawPage } from "../files/decoder";
import { draftPage, rereadPage } from "../python/page-workers";
import type { Page } from "../python/types.generated";
import type { ScriptPage, Task } from "./page";
import { notify } from "./problems";
import { careful, draftModels, trocr } from "./readers";
import type { Setup } from "./setup";

/** While Python works on one page, the engines have another's lines to get on with. */
const AT_ONCE = { draft: 2 * PAGE_WORKERS, careful: 2 };

/** What there is to read: one script, or a class. */
export interface Workload {
  /** In the order to read them. A page that leaves the list is cancelled. */
  readonly pages: ReadonlySignal<readonly ScriptPage[]>;
  readonly knownWords: () => readonly string[];
  /** Asked as each page is started. When it changes, give new pages or call `readAgain`. */
  readonly setup: () => Setup;
}

interface Queue extends Workload {
  readonly draftsLeft: ReadonlySignal<number>;
}

const busy = new Set<ScriptPage>();

/** What a page needs next. "reader" is a draft that has to wait for TrOCR. */
export function needOf(page: ScriptPage): Task["kind"] | "reader" | undefined {
  if (page.failure.value) return undefined;
  if (!page.reading.value) return "draft";
  if (page.awaitsReader) return careful.value && trocr.value ? "draft" : "reader";
  return careful.value && page.awaitsSecondLook ? "careful" : undefined;
}

function waitingFor({ pages }: Workload, kind: Task["kind"]): ScriptPage[] {
  return pages.value.filter((page) => !page.stopped.value && needOf(page) === kind);
}

export function keepReading(workload: Workload): void {
  const draftsLeft = computed(() => waitingFor(workload, "draft").length);
  const queue = { ...workload, draftsLeft };
  effect(() => {
    for (const page of busy) if (!isWanted(queue, page)) page.task.peek()?.cancel();
    startSome(queue, "draft");
    if (trocr.value && draftsLeft.value === 0) startSome(queue, "careful");
  });
}

export function setStopped(some: readonly ScriptPage[], stopped: boolean): void {
  batch(() => {
    for (const page of some) page.stopped.value = stopped && needOf(page) !== undefined;
  });
}

export function tryAgain(page: ScriptPage): void {
  page.failure.value = undefined;
}

export function readAgain(some: readonly ScriptPage[]): void {
  batch(() => {
    for (const page of some) {
      page.task.peek()?.cancel();
      page.reading.value = page.failure.value = undefined;
      page.reread.value = page.stopped.value = false;
    }
  });
}

function isWanted({ pages }: Queue, page: ScriptPage): boolean {
  return (
    pages.value.includes(page) && !page.stopped.value && needOf(page) === page.task.value?.kind
  );
}

function startSome(queue: Queue, kind: Task["kind"]): void {
  const running = [...busy].filter((page) => page.task.value?.kind === kind).length;
  const idle = waitingFor(queue, kind).filter((page) => !page.task.value);
  for (const page of idle.slice(0, AT_ONCE[kind] - running)) {
    untracked(() => void perform(queue, page, kind));
  }
}

async function perform(queue: Queue, page: ScriptPage, kind: Task["kind"]): Promise<void> {
  const stop = new AbortController();
  busy.add(page);
  page.progress.value = undefined;
  page.task.value = { kind, cancel: () => stop.abort() };
  const outcome = await read(queue, page, kind, stop.signal).catch(
    (error) => new Error(messageOf(error)),
  );
  busy.delete(page);
  batch(() => {
    page.task.value = undefined;
    if (!stop.signal.aborted) record(page, kind, outcome);
  });
}

async function read(
  queue: Queue,
  page: ScriptPage,
  kind: Task["kind"],
  signal: AbortSignal,
): Promise<Page> {
  const draft = page.reading.peek();
  const setup = { ...queue.setup(), upright: page.upright };
  const { scan, picture } = await decodePage(page.source, page.turns, !draft);
  if (picture) page.show(picture, page.turns);
  const second = careful.peek() && trocr.peek();
  const job: Job = {
    models: { ...(await draftModels()), ...(second && { trocr: second }) },
    setup: { ...setup, knownWords: queue.knownWords() },
    signal,
    onProgress(fraction) {
      if (!signal.aborted) page.progress.value = fraction;
    },
  };
  if (kind === "careful" && draft) {
    const giveWay = () => until(() => queue.draftsLeft.value === 0);
    return rereadPage(scan, draft, { ...job, giveWay });
  }
  const reading = await draftPage(scan, job);
  if (reading.turns !== (draft?.turns ?? 0)) {
    const facing = (page.turns + reading.turns) % 4;
    page.show(await drawPage(page.source, facing), facing);
  }
  return reading;
}

function record(page: ScriptPage, kind: Task["kind"], outcome: Page | Error): void {
  page.reread.value = kind === "careful";
  if (!(outcome instanceof Error)) page.reading.value = outcome;
  else if (kind === "draft") page.failure.value = `${page.name}: ${outcome.message}`;
  else notify(`${page.name} keeps its first reading, as the second failed: ${outcome.message}`);
}
