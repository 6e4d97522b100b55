/** TIFFs through UTIF, which makes a blank page of whatever it cannot decode. So we check first. */

import UTIF, { type IFD } from "utif2";
import { INTAKE, LONGEST_SIDE } from "../python/types.generated";
import { checkPixels, refusal } from "./inspect";
import type { OpenFile, Source, Turns } from "./scan";

const TAGS = {
  kind: "t254",
  width: "t256",
  height: "t257",
  compression: "t259",
  colours: "t262",
  stripStarts: "t273",
  orientation: "t274",
  stripLengths: "t279",
  dotsAcross: "t282",
  dotsDown: "t283",
  planes: "t284",
  samples: "t277",
  tileStarts: "t324",
  tileLengths: "t325",
} as const;

/** None, three for faxes, LZW, old and new JPEG, two for Deflate, and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773];
const JPEGS = [6, 7];
/** White on black and the reverse, RGB, and a palette. UTIF gets YCbCr right only in a JPEG. */
const COLOURS = [0, 1, 2, 3];
/** The flag of a frame that is a small copy of another. */
const PREVIEW = 0x1;
const CLASSIC = 42;
/** Orientations 1 to 8, as a flip from top to bottom and then quarter turns. */
const FLIPPED = [2, 4, 5, 7];
const TURNS = [0, 2, 2, 0, 1, 1, 3, 3];

/** Pages come in order, so one open file is enough. */
let latest: { fileId: number; bytes: ArrayBuffer; frames: IFD[] } | undefined;

export async function countPages(source: OpenFile): Promise<number> {
  return (await open(source)).frames.length;
}

/** The image, and the turns that make it upright. */
export async function decodeTiff(source: Source): Promise<[ImageBitmap, Turns]> {
  const { bytes, frames } = await open(source);
  const frame = frames[source.page ?? 0] as IFD;
  checkFrame(frame, bytes.byteLength);
  const [orientation = 1] = numbers(frame, "orientation");
  const image = await createImageBitmap(pixelsOf(bytes, frame), {
    ...(FLIPPED.includes(orientation) && { imageOrientation: "flipY" }),
    ...squared(frame),
  });
  return [image, TURNS[orientation - 1] ?? 0];
}

async function open({ file, fileId }: OpenFile) {
  if (latest?.fileId !== fileId) {
    latest = undefined;
    const bytes = await file.arrayBuffer();
    const count = countFrames(new DataView(bytes));
    const all = UTIF.decode(bytes);
    if (count === 0 || all.length !== count) throw refusal("damaged");
    const pages = all.filter((frame) => !((numbers(frame, "kind")[0] ?? 0) & PREVIEW));
    latest = { fileId, bytes, frames: pages.length > 0 ? pages : all.slice(0, 1) };
  }
  return latest;
}

/** Each frame ends with the place of the next. UTIF stops quietly where that chain breaks. */
function countFrames(view: DataView): number {
  const little = view.getUint8(0) === 0x49;
  if (view.getUint16(2, little) !== CLASSIC) throw refusal("unknown");
  const within = (at: number, length: number) => {
    if (at + length > view.byteLength) throw refusal("truncated");
    return at;
  };
  let count = 0;
  for (let at = view.getUint32(within(4, 4), little); at > 0; ) {
    if (++count > 2 * INTAKE.MOST_PAGES) throw refusal("too_many_pages");
    const entries = view.getUint16(within(at, 2), little);
    at = view.getUint32(within(at + 2 + 12 * entries, 4), little);
  }
  return count;
}

function checkFrame(frame: IFD, fileLength: number): void {
  checkPixels(sizeOf(frame));
  const [compression = 1] = numbers(frame, "compression");
  const [colours = 0] = numbers(frame, "colours");
  const inPlanes = numbers(frame, "planes")[0] === 2 && numbers(frame, "samples")[0] !== 1;
  const knownColours = COLOURS.includes(colours) || JPEGS.includes(compression);
  if (!COMPRESSIONS.includes(compression) || !knownColours || inPlanes) throw refusal("unknown");
  const starts = [...numbers(frame, "stripStarts"), ...numbers(frame, "tileStarts")];
  const lengths = [...numbers(frame, "stripLengths"), ...numbers(frame, "tileLengths")];
  if (starts.some((start, index) => start + (lengths[index] ?? 0) > fileLength)) {
    throw refusal("truncated");
  }
}

function pixelsOf(bytes: ArrayBuffer, frame: IFD): ImageData {
  // UTIF writes into the frame, and would keep every page's pixels there.
  const copy = { ...frame, [TAGS.colours]: frame[TAGS.colours] && [...numbers(frame, "colours")] };
  let pixels: ImageData;
  try {
    UTIF.decodeImage(bytes, copy as IFD);
    const rgba = new Uint8ClampedArray(UTIF.toRGBA8(copy as IFD).buffer as ArrayBuffer);
    pixels = new ImageData(rgba, copy.width, copy.height);
  } catch {
    throw refusal("damaged_page");
  }
  // At a depth that UTIF does not know, it writes no pixel.
  if (!pixels.data.some(Boolean)) throw refusal("unknown");
  return pixels;
}

/** A fax's pixels are twice as tall as they are wide. */
function squared(frame: IFD): ImageBitmapOptions {
  const [across = 0, down = 0] = [TAGS.dotsAcross, TAGS.dotsDown].map((tag) => {
    const [dots = 0, length = 1] = (frame[tag] as unknown as number[][] | undefined)?.[0] ?? [];
    return dots / length;
  });
  if (!(across > 1 && down > 1) || across === down) return {};
  const { width, height } = sizeOf(frame);
  const [wide, high] = [width * Math.max(1, down / across), height * Math.max(1, across / down)];
  const scale = Math.min(1, LONGEST_SIDE / Math.max(wide, high));
  return {
    resizeWidth: Math.ceil(wide * scale),
    resizeHeight: Math.ceil(high * scale),
    resizeQuality: "high",
  };
}

function sizeOf(frame: IFD) {
  return { width: numbers(frame, "width")[0] ?? 0, height: numbers(frame, "height")[0] ?? 0 };
}

function numbers(frame: IFD, tag: keyof typeof TAGS): number[] {
  return (frame[TAGS[tag]] as number[] | undefined) ?? [];
}
