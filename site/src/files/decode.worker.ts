/** Turns files into pixels and pictures. It takes one call at a time. */

import { expose, transfer } from "comlink";
import { GLANCE_SIDE, LONGEST_SIDE, type PdfText } from "../python/types.generated";
import { pictureOf, redraw, rgbOf, type Sheet } from "./canvas";
import { inspect } from "./inspect";
import type { Picture, Scan, Source, Turns } from "./scan";

const api = {
  async open(file: File, fileId: number): Promise<Source[]> {
    if ((await inspect(file)) !== "PDF") return [{ name: file.name, file, fileId }];
    const length = await (await import("./pdf")).countPages({ file, fileId });
    if (length === 0) throw new Error("the PDF has no pages.");
    return Array.from({ length }, (_, index) => ({
      name: length > 1 ? `${file.name}, page ${index + 1}` : file.name,
      file,
      fileId,
      pdfPage: index + 1,
    }));
  },

  /** The page for reading and, if asked, the same page for showing. */
  async decode(source: Source, turns: Turns, withPicture: boolean) {
    const { sheet, text } = await draw(source, turns, LONGEST_SIDE, true);
    const scan: Scan = { name: source.name, pixels: rgbOf(sheet), text: JSON.stringify(text) };
    const picture = withPicture ? await pictureOf(sheet) : undefined;
    return transfer({ scan, picture }, [scan.pixels.data.buffer]);
  },

  /** Enough of the page to tell whether it is blank, or a first page. */
  async glance(source: Source, turns: Turns, thumbnailSide: number) {
    const { sheet } = await draw(source, turns, GLANCE_SIDE, false);
    const pixels = rgbOf(sheet);
    const thumbnail = await pictureOf(redraw(sheet.canvas, 0, thumbnailSide));
    return transfer({ pixels, thumbnail }, [pixels.data.buffer]);
  },

  async picture(source: Source, turns: Turns, longestSide: number): Promise<Picture> {
    const { sheet } = await draw(source, turns, longestSide, false);
    return pictureOf(sheet);
  },
};

async function draw(
  source: Source,
  turns: Turns,
  longestSide: number,
  withText: boolean,
): Promise<{ sheet: Sheet; text: PdfText[] }> {
  if (source.pdfPage) {
    return (await import("./pdf")).renderPage(source, turns, longestSide, withText);
  }
  const image = await createImageBitmap(source.file).catch(() => undecodable(source.file));
  try {
    return { sheet: redraw(image, turns, longestSide), text: [] };
  } finally {
    image.close();
  }
}

async function undecodable(file: File): Promise<never> {
  const kind = await inspect(file);
  throw new Error(
    kind === "HEIC" || kind === "TIFF"
      ? `this browser cannot open ${kind} images. Save it as a JPEG or a PDF, and add that.`
      : "the image is damaged. Copy or scan it again.",
  );
}

export type DecodeWorker = typeof api;
expose(api);
