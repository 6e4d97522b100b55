/** Telling what a file is, and whether it is whole, from its bytes: names and types lie. */

const SIGNATURES = {
  JPEG: /^\xff\xd8\xff/,
  PNG: /^\x89PNG/,
  WebP: /^RIFF.{4}WEBP/s,
  GIF: /^GIF8[79]a/,
  BMP: /^BM.{4}\0{4}/s,
  AVIF: /^.{4}ftypavi[fs]/s,
  HEIC: /^.{4}ftyp(hei|hev|m[is]f1)/s,
  TIFF: /^(II\*\0|MM\0\*)/,
  // Readers allow a little of anything before it.
  PDF: /%PDF-\d/,
};

export type Kind = keyof typeof SIGNATURES;

const HEAD_BYTES = 1024;
const PDF_TAIL_BYTES = 65_536;

/** Throws the cause if the file is of no use. Decoders would show half of a truncated one. */
export async function inspect(file: Blob): Promise<Kind> {
  if (file.size === 0) throw new Error("the file is empty.");
  const head = await characters(file.slice(0, HEAD_BYTES));
  const kind = (Object.keys(SIGNATURES) as Kind[]).find((each) => SIGNATURES[each].test(head));
  if (!kind) throw new Error("it is not an image or a PDF.");
  if (!(await isWhole(file, kind))) {
    throw new Error("the file is truncated: its end is missing. Copy or scan it again.");
  }
  return kind;
}

async function isWhole(file: Blob, kind: Kind): Promise<boolean> {
  if (kind === "PDF") {
    const tail = await characters(file.slice(-PDF_TAIL_BYTES));
    return tail.lastIndexOf("%%EOF") > tail.lastIndexOf("obj");
  }
  const bytes = new DataView(await file.arrayBuffer());
  if (kind === "JPEG") return jpegEnds(bytes);
  if (kind === "PNG") return pngEnds(bytes);
  if (kind === "WebP") return bytes.getUint32(4, true) + 8 <= bytes.byteLength;
  if (kind === "BMP") return bytes.getUint32(2, true) <= bytes.byteLength;
  return true;
}

/** Segments are skipped whole, since a thumbnail inside one has an end marker of its own. */
function jpegEnds(bytes: DataView): boolean {
  for (let at = 2; at + 2 <= bytes.byteLength; at += 1) {
    if (bytes.getUint8(at) !== 0xff) continue;
    const marker = bytes.getUint8(at + 1);
    if (marker === 0xd9) return true;
    const hasLength = marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd9);
    if (hasLength && at + 4 <= bytes.byteLength) at += 1 + bytes.getUint16(at + 2);
  }
  return false;
}

function pngEnds(bytes: DataView): boolean {
  const IEND = 0x49454e44;
  for (let at = 8; at + 8 <= bytes.byteLength; at += 12 + bytes.getUint32(at)) {
    if (bytes.getUint32(at + 4) === IEND) return true;
  }
  return false;
}

/** One character for each byte. */
async function characters(part: Blob): Promise<string> {
  return Array.from(new Uint8Array(await part.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  ).join("");
}
