/** An iPhone's photos, through libheif. It is under the LGPL, and so is served as its own file. */

import startLibheif from "libheif-js/libheif-wasm/libheif.js";
import wasmUrl from "libheif-js/libheif-wasm/libheif.wasm?url";
import { lazy } from "../common/async";
import { fetchOwn } from "../common/site";
import { checkPixels, refusal } from "./inspect";

/** The part of libheif-js that its own types leave out. */
interface Libheif {
  HeifDecoder: new () => { decode(bytes: Uint8Array): HeifImage[] };
}

interface HeifImage {
  is_primary(): boolean;
  get_width(): number;
  get_height(): number;
  display(target: ImageData, done: (filled: ImageData | null) => void): void;
  free(): void;
}

/** It frees each file when it is given the next. */
const decoder = lazy(async () => {
  const wasmBinary = await (await fetchOwn(wasmUrl)).arrayBuffer();
  return new (startLibheif({ wasmBinary }) as unknown as Libheif).HeifDecoder();
});

/** Turned as the file asks. */
export async function decodeHeif(file: File): Promise<ImageBitmap> {
  const images = (await decoder()).decode(new Uint8Array(await file.arrayBuffer()));
  try {
    const image = images.find((each) => each.is_primary());
    if (!image) throw refusal("damaged");
    const [width, height] = [image.get_width(), image.get_height()];
    checkPixels({ width, height });
    const pixels = await new Promise<ImageData | null>((done) =>
      image.display(new ImageData(width, height), done),
    );
    if (!pixels) throw refusal("damaged");
    return await createImageBitmap(pixels);
  } finally {
    for (const image of images) image.free();
  }
}
