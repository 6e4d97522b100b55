import type { PlainTensor } from "../engines/runner";
import type { Picture, Turns } from "./scan";

export type Sheet = OffscreenCanvasRenderingContext2D;

const JPEG = { type: "image/jpeg", quality: 0.85 };
/** Pixels along each side of the grid on which a page's brightness is judged. */
const LIGHT_SAMPLES = 16;
/** The level, of 255, that well-lit paper is brought to. */
const PAPER = 235;
/** Any more would show a dark-mode screenshot as grey noise. */
const MOST_GAIN = 2;

/** White, so that what is transparent in a file reads as paper. */
export function whiteSheet(width: number, height: number): Sheet {
  const [wide = 1, high = 1] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const sheet = new OffscreenCanvas(wide, high).getContext("2d", { willReadFrequently: true });
  if (!sheet) throw new Error("this device has too little memory for it.");
  sheet.fillStyle = "white";
  sheet.fillRect(0, 0, wide, high);
  return sheet;
}

/** Turned, and shrunk if it is longer than `longestSide`. */
export function redraw(
  image: ImageBitmap | OffscreenCanvas,
  turns: Turns,
  longestSide: number,
): Sheet {
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const width = Math.max(1, Math.round(image.width * scale));
  const height = Math.max(1, Math.round(image.height * scale));
  const sheet = turns % 2 ? whiteSheet(height, width) : whiteSheet(width, height);
  // Down to a half, the quick filter still takes in every pixel, so thin strokes survive it.
  sheet.imageSmoothingQuality = scale < 0.5 ? "high" : "low";
  sheet.translate(sheet.canvas.width / 2, sheet.canvas.height / 2);
  sheet.rotate((turns * Math.PI) / 2);
  sheet.drawImage(image, -width / 2, -height / 2, width, height);
  return sheet;
}

export async function pictureOf({ canvas }: Sheet): Promise<Picture> {
  const grid = whiteSheet(LIGHT_SAMPLES, LIGHT_SAMPLES);
  grid.drawImage(canvas, 0, 0, LIGHT_SAMPLES, LIGHT_SAMPLES);
  const { data } = grid.getImageData(0, 0, LIGHT_SAMPLES, LIGHT_SAMPLES);
  const greens = data.filter((_, index) => index % 4 === 1).sort();
  // Most of a page is paper, and the upper quartile is clear of its ink and its shadows.
  const paper = greens[(greens.length * 3) / 4] || 1;
  const gain = Math.min(Math.max(PAPER / paper, 1), MOST_GAIN);
  return { jpeg: await canvas.convertToBlob(JPEG), gain };
}

export function rgbOf(sheet: Sheet): PlainTensor {
  const { width, height } = sheet.canvas;
  const rgba = sheet.getImageData(0, 0, width, height).data;
  const data = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
    data[to] = rgba[from] as number;
    data[to + 1] = rgba[from + 1] as number;
    data[to + 2] = rgba[from + 2] as number;
  }
  return { type: "uint8", dims: [height, width, 3], data };
}
