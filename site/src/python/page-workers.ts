/** The Python workers that read pages. */

import { proxy, type Remote, transfer } from "comlink";
import { Thread } from "../common/thread";
import { CORES, PAGE_WORKERS } from "../engines/device";
import { Host, type Job, type Model } from "../engines/host";
import { ownReader } from "../engines/on-demand";
import { setupAsJson } from "../engines/setup";
import type { Scan } from "../files/scan";
import type { Offer, PageWorker } from "./page.worker";
import type { Engine, Page } from "./types.generated";

const workers = Array.from({ length: PAGE_WORKERS }, () => ({ thread: startThread(), jobs: 0 }));

export async function warmPageWorkers(): Promise<void> {
  await Promise.all(workers.map(({ thread }) => thread.call((api) => api.warm())));
}

export async function draftPage(scan: Scan, job: Job): Promise<Page> {
  return JSON.parse(await work(job, (api, ...host) => api.draft(handOver(scan), ...host)));
}

export async function rereadPage(scan: Scan, page: Page, job: Job): Promise<Page> {
  const draft = JSON.stringify(page);
  return JSON.parse(await work(job, (api, ...host) => api.reread(handOver(scan), draft, ...host)));
}

export function readsKnownAnswer(trocr: Model): Promise<boolean> {
  const job = {
    models: { trocr },
    setup: { knownWords: [] },
    signal: new AbortController().signal,
  };
  return work(job, (api, ...host) => api.checkTrocr(...host));
}

function startThread(): Thread<PageWorker> {
  return new Thread(new Worker(new URL("./page.worker.ts", import.meta.url), { type: "module" }));
}

function handOver(scan: Scan): Scan {
  return transfer(scan, [scan.pixels.data.buffer]);
}

async function work<T>(
  job: Job,
  use: (api: Remote<PageWorker>, host: Remote<Host>, offer: Offer) => Promise<T>,
): Promise<T> {
  job.signal.throwIfAborted();
  const worker = workers.reduce((best, each) => (each.jobs < best.jobs ? each : best));
  if (worker.thread.stopped) worker.thread = startThread();
  const { reader } = job.setup;
  const models = { ...job.models, ...(reader && { own: ownReader(reader) }) };
  const host = new Host({ ...job, models });
  const offered: Engine[] = ["tesseract", ...(Object.keys(models) as Engine[])];
  const offer = { cores: CORES, offered, setup: setupAsJson(job.setup) };
  // The worker receives a remote host, which Comlink's types do not say.
  const sent = proxy(host) as unknown as Remote<Host>;
  worker.jobs += 1;
  try {
    return await worker.thread.call((api) => use(api, sent, offer));
  } finally {
    worker.jobs -= 1;
    host.end();
  }
}
