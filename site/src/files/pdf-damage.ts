/** pdf.js leaves out what it cannot decode with a warning at most, and the page looks unanswered. */

import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { refusal } from "./inspect";

const LOSSES = [
  /ignoring (XObject|errors during|sub-stream)/,
  /Invalid stream/,
  /unexpected MCU data|without finding an EOI marker/,
];
const OVERSIZE = /exceeded maximum allowed size/;

export function damagedPage(): never {
  throw refusal("damaged_page");
}

/** Throws unless `draw` puts all of the page on its canvas. */
export async function drawInFull(page: PDFPageProxy, draw: () => Promise<void>): Promise<void> {
  const warnings = await warningsOf(draw).catch(damagedPage);
  if (OVERSIZE.test(warnings)) throw refusal("too_many_pixels");
  const lacksImage = [...page.objs].some(([, decoded]) => !decoded);
  if (lacksImage || LOSSES.some((loss) => loss.test(warnings))) damagedPage();
}

async function warningsOf(work: () => Promise<void>): Promise<string> {
  const { warn } = console;
  const warnings: string[] = [];
  console.warn = (message) => warnings.push(message);
  try {
    await work();
  } finally {
    console.warn = warn;
  }
  return warnings.join("\n");
}
