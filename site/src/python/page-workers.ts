/** The Python workers that read pages. */

import { proxy, type Remote } from "comlink";
import { Pool } from "../common/pool";
import type { Thread } from "../common/thread";
import { WorkerLost } from "../common/watchdog";
import { CORES, PAGE_WORKERS } from "../engines/device";
import { Host, type Job, type Model } from "../engines/host";
import { ownReader } from "../engines/on-demand";
import { setupAsJson } from "../engines/setup";
import type { Scan } from "../files/scan";
import { whileBusy } from "../offline/activity";
import type { Offer, PageWorker } from "./page.worker";
import pageWorker from "./page.worker.ts?worker&url";
import { pythonThread } from "./thread";
import type { BlankPage, Engine, Page } from "./types.generated";

type Use<T> = (api: Remote<PageWorker>, host: Remote<Host>, offer: Offer) => Promise<T>;

const NO_JOB: Job = { models: {}, setup: { knownWords: [] }, signal: new AbortController().signal };

const newThread = () => pythonThread<PageWorker>(pageWorker);
const workers = Array.from({ length: PAGE_WORKERS }, () => ({ thread: newThread(), jobs: 0 }));
/** A lost worker takes several pages with it. Each is tried again alone, so only a culprit fails. */
const quarantine = new Pool(1, async () => newThread());

/** The others start when there are pages for them, so that they do not slow the first. */
export function warmPageWorker(): Promise<void> {
  return whileBusy(() => inLeastBusy((thread) => thread.insist((api) => api.warm())));
}

export async function draftPage(scan: Scan, job: Job): Promise<Page> {
  return JSON.parse(await work(job, (api, ...host) => api.draft(scan, ...host)));
}

export async function rereadPage(scan: Scan, page: Page, job: Job): Promise<Page> {
  const draft = JSON.stringify(page);
  return JSON.parse(await work(job, (api, ...host) => api.reread(scan, draft, ...host)));
}

export async function draftBlankPage(scan: Scan, job: Job): Promise<BlankPage> {
  return JSON.parse(await work(job, (api, ...host) => api.blankPage(scan, ...host)));
}

/** For a short call that needs no engine. */
export function inPageWorker<T>(use: (api: Remote<PageWorker>) => Promise<T>): Promise<T> {
  return work(NO_JOB, use);
}

/** Rejects, with the cause and the remedy, unless a file is a reader that Inkpair can use. */
export function checkReader(file: File): Promise<void> {
  return inPageWorker((api) => api.checkReader(file));
}

export function readsKnownAnswer(trocr: Model): Promise<boolean> {
  const host = new Host({ ...NO_JOB, models: { trocr } });
  return whileBusy(() =>
    inLeastBusy((thread) => attempt(thread, host, (api, ...rest) => api.checkTrocr(...rest))),
  );
}

/** A job that a failing worker cuts short is done once more, on workers that have been restarted. */
function work<T>(job: Job, use: Use<T>): Promise<T> {
  const { reader } = job.setup;
  const models = { ...job.models, ...(reader && { own: ownReader(reader) }) };
  const host = new Host({ ...job, models });
  const again = (thread: Thread<PageWorker>) => attempt(thread, new Host(host.job), use);
  return whileBusy(() =>
    inLeastBusy((thread) => attempt(thread, host, use)).catch((error) => {
      if (error instanceof WorkerLost) {
        return quarantine.use(job.signal, (thread) => again(thread).finally(() => thread.stop()));
      }
      if (host.engineFailed) return inLeastBusy(again);
      throw error;
    }),
  );
}

async function inLeastBusy<T>(use: (thread: Thread<PageWorker>) => Promise<T>): Promise<T> {
  const worker = workers.reduce((best, each) => (each.jobs < best.jobs ? each : best));
  worker.jobs += 1;
  try {
    return await use(worker.thread);
  } finally {
    worker.jobs -= 1;
  }
}

async function attempt<T>(thread: Thread<PageWorker>, host: Host, use: Use<T>): Promise<T> {
  const { models, setup, signal } = host.job;
  signal.throwIfAborted();
  const offered: Engine[] = ["tesseract", ...(Object.keys(models) as Engine[])];
  const offer = { cores: CORES, offered, setup: setupAsJson(setup) };
  // The worker receives a remote host, which Comlink's types do not say.
  const sent = proxy(host) as unknown as Remote<Host>;
  try {
    return await thread.call((api) => use(api, sent, offer));
  } finally {
    host.end();
  }
}
