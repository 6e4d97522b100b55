/** The images that a browser decodes itself. */

import { imageSize } from "image-size";
import { checkPixels, type Kind, refusal } from "./inspect";

export async function decodeImage(file: File, kind: Kind): Promise<ImageBitmap> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A browser would show half of a truncated image.
  if (!isWhole(bytes, kind)) throw refusal("truncated");
  checkPixels(sizeOf(bytes));
  return createImageBitmap(file).catch(() => {
    throw refusal(kind === "JPEG2000" ? "unknown" : "damaged");
  });
}

function sizeOf(bytes: Uint8Array) {
  try {
    return imageSize(bytes);
  } catch {
    throw refusal("damaged");
  }
}

export function isWhole(bytes: Uint8Array, kind: Kind): boolean {
  const view = new DataView(bytes.buffer);
  if (kind === "JPEG") return jpegEnds(bytes, view);
  if (kind === "PNG") return pngEnds(view);
  if (kind === "WEBP") return view.getUint32(4, true) + 8 <= bytes.length;
  if (kind === "BMP") return view.getUint32(2, true) <= bytes.length;
  if (kind === "GIF") return bytes.findLast((byte) => byte !== 0) === 0x3b;
  return true;
}

/** Segments are skipped whole, since a thumbnail inside one has an end marker of its own. */
function jpegEnds(bytes: Uint8Array, view: DataView): boolean {
  for (let at = 2; at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const marker = bytes[at + 1] ?? 0;
    if (marker === 0xd9) return true;
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    if (hasLength && at + 4 <= bytes.length) at += 1 + view.getUint16(at + 2);
  }
  return false;
}

function pngEnds(view: DataView): boolean {
  const IEND = 0x49454e44;
  for (let at = 8; at + 8 <= view.byteLength; at += 12 + view.getUint32(at)) {
    if (view.getUint32(at + 4) === IEND) return true;
  }
  return false;
}
