/** PDFs through pdf.js, from inside a worker. */

import * as pdfjs from "pdfjs-dist/legacy/build/pdf.mjs";
import { messageOf } from "../common/async";
import { siteUrl } from "../common/site";
import type { PdfText } from "../python/types.generated";
import { type Sheet, whiteSheet } from "./canvas";
import { ownText } from "./pdf-text";
import type { Source, Turns } from "./scan";

type PdfFile = Pick<Source, "file" | "fileId">;

const worker = pdfjs.PDFWorker.create({
  port: new Worker(new URL("./pdf.worker.ts", import.meta.url), { type: "module" }),
});

/** Pages come in order, so one open document is enough, and bounds the memory. */
let latest: { fileId: number; task: pdfjs.PDFDocumentLoadingTask } | undefined;

export async function countPages(source: PdfFile): Promise<number> {
  return (await open(source)).numPages;
}

export async function renderPage(
  source: Source,
  turns: Turns,
  longestSide: number,
  withText: boolean,
): Promise<{ sheet: Sheet; text: PdfText[] }> {
  const page = await (await open(source)).getPage(source.pdfPage ?? 1);
  const rotation = page.rotate + 90 * turns;
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const viewport = page.getViewport({ scale: longestSide / Math.max(width, height), rotation });
  const sheet = whiteSheet(viewport.width, viewport.height);
  // With any other intent, rendering stops in a background tab. Annotations are drawn by default.
  const canvas = sheet.canvas as unknown as HTMLCanvasElement;
  await page.render({ canvas, viewport, intent: "print" }).promise;
  const text = withText ? await ownText(page, viewport) : [];
  page.cleanup();
  return { sheet, text };
}

async function open({ file, fileId }: PdfFile): Promise<pdfjs.PDFDocumentProxy> {
  if (latest?.fileId !== fileId) {
    await latest?.task.destroy();
    latest = { fileId, task: load(await file.arrayBuffer()) };
  }
  return latest.task.promise.catch((error: Error) => {
    throw new Error(
      error.name === "PasswordException"
        ? "the PDF is locked with a password. Save a copy without one, and add that."
        : `the PDF is damaged (${messageOf(error)})`,
    );
  });
}

function load(data: ArrayBuffer): pdfjs.PDFDocumentLoadingTask {
  return pdfjs.getDocument({
    data,
    worker,
    // Without these decoders a copier's JBIG2, JPEG 2000 or fax page comes out white.
    wasmUrl: siteUrl("pdf/wasm/"),
    cMapUrl: siteUrl("pdf/cmaps/"),
    iccUrl: siteUrl("pdf/iccs/"),
    standardFontDataUrl: siteUrl("pdf/standard_fonts/"),
    isEvalSupported: false,
    verbosity: pdfjs.VerbosityLevel.ERRORS,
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
