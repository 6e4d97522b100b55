import { Pool } from "../common/pool";
import { siteUrl } from "../common/site";
import { CORES } from "./device";

/** Tesseract's command line starts its TSV with this row. Its library does not. */
const HEADER =
  "level\tpage_num\tblock_num\tpar_num\tline_num\tword_num\tleft\ttop\twidth\theight\tconf\ttext\n";

const pools = new Map<string, Pool<Tesseract.Worker>>();

/** The TSV for one block of lines, given as an image file. */
export function runTesseract(
  image: Uint8Array,
  language: string,
  signal: AbortSignal,
): Promise<string> {
  const pool = pools.get(language) ?? new Pool(CORES, () => startWorker(language));
  pools.set(language, pool);
  return pool.use(signal, async (worker) => {
    // Its types leave out the bytes that it accepts.
    const { data } = await worker.recognize(image as Buffer, {}, { text: false, tsv: true });
    return HEADER + data.tsv;
  });
}

async function startWorker(language: string): Promise<Tesseract.Worker> {
  const { createWorker, OEM, PSM } = (await import("tesseract.js")).default;
  const worker = await new Promise<Tesseract.Worker>((resolve, reject) => {
    createWorker(language, OEM.LSTM_ONLY, {
      workerPath: siteUrl("tesseract/worker.min.js"),
      corePath: siteUrl("tesseract"),
      langPath: siteUrl("tesseract"),
      workerBlobURL: false,
      cacheMethod: "none",
      // Missing language data is reported only here: the promise never settles.
      errorHandler: reject,
    }).then(resolve, reject);
  }).catch((cause) => {
    throw new Error(`the reader of typed pages did not load (${cause}). Check your connection.`);
  });
  await worker.setParameters({
    tessedit_pageseg_mode: PSM.SINGLE_BLOCK,
    user_defined_dpi: "300",
    debug_file: "/dev/null",
  });
  return worker;
}
