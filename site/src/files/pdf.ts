/** PDFs through pdf.js, from inside a worker. */

import * as pdfjs from "pdfjs-dist/legacy/build/pdf.mjs";
// With its other half in this thread, pdf.js starts no worker of its own, which could hang unseen.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { siteUrl } from "../common/site";
import { INTAKE, type PdfText } from "../python/types.generated";
import { type Sheet, whiteSheet } from "./canvas";
import { characters, refusal } from "./inspect";
import { damagedPage, drawInFull } from "./pdf-damage";
import { ownText } from "./pdf-text";
import type { OpenFile, Source, Turns } from "./scan";

/** Pages come in order, so one open document is enough, and bounds the memory. */
let latest: (OpenFile & { task: pdfjs.PDFDocumentLoadingTask }) | undefined;

export async function countPages(source: OpenFile): Promise<number> {
  const tail = await characters(source.file.slice(-INTAKE.PDF_TAIL_BYTES));
  // pdf.js would show what is left of it, with white pages for the rest.
  if (tail.lastIndexOf("%%EOF") <= tail.lastIndexOf("obj")) throw refusal("truncated");
  return (await open(source)).numPages;
}

export async function renderPage(
  source: Source,
  turns: Turns,
  longestSide: number,
  withText: boolean,
): Promise<{ sheet: Sheet; text: PdfText[] }> {
  const page = await (await open(source)).getPage((source.page ?? 0) + 1).catch(damagedPage);
  const rotation = page.rotate + 90 * turns;
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const viewport = page.getViewport({ scale: longestSide / Math.max(width, height), rotation });
  const sheet = whiteSheet(viewport.width, viewport.height);
  try {
    // As a viewer shows it, with annotations that are not marked for printing. In a worker pdf.js
    // waits for no animation frame, so this goes on in a background tab.
    const canvas = sheet.canvas as unknown as HTMLCanvasElement;
    await drawInFull(page, () => page.render({ canvas, viewport, intent: "display" }).promise);
    return { sheet, text: withText ? await ownText(page, viewport) : [] };
  } finally {
    page.cleanup();
  }
}

async function open(source: OpenFile): Promise<pdfjs.PDFDocumentProxy> {
  if (latest?.fileId !== source.fileId || latest.password !== source.password) {
    await latest?.task.destroy();
    latest = undefined;
    latest = { ...source, task: load(await source.file.arrayBuffer(), source.password) };
  }
  return latest.task.promise.catch((error: Error) => {
    throw refusal(error.name === "PasswordException" ? "locked" : "damaged");
  });
}

function load(data: ArrayBuffer, password?: string): pdfjs.PDFDocumentLoadingTask {
  return pdfjs.getDocument({
    data,
    password,
    maxImageSize: INTAKE.MOST_PIXELS,
    // Without these decoders a copier's JBIG2, JPEG 2000 or fax page comes out white.
    wasmUrl: siteUrl("pdf/wasm/"),
    cMapUrl: siteUrl("pdf/cmaps/"),
    iccUrl: siteUrl("pdf/iccs/"),
    standardFontDataUrl: siteUrl("pdf/standard_fonts/"),
    isEvalSupported: false,
    verbosity: pdfjs.VerbosityLevel.WARNINGS,
    // The rest stands in for the document that a worker lacks.
    useWorkerFetch: true,
    disableFontFace: true,
    ownerDocument: { createElement: () => new OffscreenCanvas(1, 1) } as unknown as Document,
    FilterFactory: NoFilters,
  });
}

/** pdf.js builds its colour filters as SVG elements, which a worker cannot make. */
class NoFilters {
  addFilter = () => "none";
  addAlphaFilter = () => "none";
  addLuminosityFilter = () => "none";
  destroy() {}
}
