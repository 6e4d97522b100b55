import { lazy } from "../common/async";
import { Pool } from "../common/pool";
import { siteUrl } from "../common/site";
import { Supervisor } from "../common/supervisor";
import type { Watchdog } from "../common/watchdog";
import { scriptUrl } from "../common/worker";
import { prefetch } from "../offline/files";
import { CORES } from "./device";

/** Tesseract's command line starts its TSV with this row. Its library does not. */
const HEADER =
  "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n";

const pools = new Map<string, Pool<Supervisor<Tesseract.Worker>>>();

/** The TSV for one block of lines, given as an image file. */
export function runTesseract(
  image: Uint8Array,
  language: string,
  signal: AbortSignal,
): Promise<string> {
  const pool = pools.get(language) ?? poolFor(language);
  pools.set(language, pool);
  return pool.use(signal, async (supervisor) => {
    const { data } = await supervisor.callOrStop((worker) =>
      // Its types leave out the bytes that it accepts.
      worker.recognize(image as Buffer, {}, { text: false, tsv: true }),
    );
    return HEADER + data.tsv;
  });
}

function poolFor(language: string): Pool<Supervisor<Tesseract.Worker>> {
  const needs = lazy(() => prefetch(({ path }) => path.endsWith(`/${language}.traineddata`)));
  const launch = (watchdog: Watchdog) => startWorker(language, watchdog);
  return new Pool(CORES, async () => new Supervisor(launch, { needs }));
}

async function startWorker(language: string, watchdog: Watchdog): Promise<Tesseract.Worker> {
  const { createWorker, OEM, PSM } = (await import("tesseract.js")).default;
  const script = JSON.stringify(siteUrl("tesseract/worker.min.js"));
  const worker = await new Promise<Tesseract.Worker>((resolve, reject) => {
    createWorker(language, OEM.LSTM_ONLY, {
      workerPath: scriptUrl(`${watchdog.prelude}\nimportScripts(${script});`),
      workerBlobURL: false,
      corePath: siteUrl("tesseract/"),
      langPath: siteUrl("languages/"),
      // They are gzipped, which it sees for itself. Named .gz, some hosts would unpack them.
      gzip: false,
      cacheMethod: "none",
      // Missing language data is reported only here: the promise never settles.
      errorHandler: reject,
    }).then(resolve, reject);
  }).catch((cause) => {
    throw new Error(`the reader of typed pages did not load (${cause}). Check your connection.`);
  });
  watchdog.whenEnded(() => void worker.terminate());
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_BLOCK,
    user_defined_dpi: "300",
    debug_file: "/dev/null",
  });
  return worker;
}
