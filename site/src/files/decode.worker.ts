/** Turns files into pixels and pictures. It takes one call at a time. */

import { expose, transfer } from "comlink";
import { GLANCE_SIDE, LONGEST_SIDE, type PdfText } from "../python/types.generated";
import { pictureOf, redraw, rgbOf, type Sheet } from "./canvas";
import { decodeImage } from "./image";
import { type Kind, kindOf } from "./inspect";
import type { OpenFile, Picture, Scan, Source, Turns } from "./scan";

const api = {
  async countPages(source: OpenFile): Promise<number> {
    const isPdf = (await kindOf(source.file)) === "PDF";
    return (await (isPdf ? import("./pdf") : import("./tiff"))).countPages(source);
  },

  async unzip(file: File) {
    return (await import("./zip")).unzip(file);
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
  const kind = await kindOf(source.file);
  if (kind === "PDF") {
    return (await import("./pdf")).renderPage(source, turns, longestSide, withText);
  }
  const [image, ownTurns] = await imageOf(source, kind);
  try {
    return { sheet: redraw(image, ownTurns + turns, longestSide), text: [] };
  } finally {
    image.close();
  }
}

/** The image, and the turns that its file asks for and its decoder has not made. */
async function imageOf(source: Source, kind: Kind): Promise<[ImageBitmap, Turns]> {
  if (kind === "TIFF") return (await import("./tiff")).decodeTiff(source);
  if (kind === "HEIF") return [await (await import("./heif")).decodeHeif(source.file), 0];
  return [await decodeImage(source.file, kind), 0];
}

export type DecodeWorker = typeof api;
expose(api);
