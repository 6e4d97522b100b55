/** The text that a born-digital PDF holds. */

import { OPS, type PageViewport, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { TextItem } from "pdfjs-dist/types/src/display/api";
import type { PdfText } from "../python/types.generated";

/** A page is a scan when images cover this much of it, whatever text lies hidden behind them. */
const SCANNED_COVER = 0.5;
/** How far letters reach above and below their baseline, in font sizes. */
const ASCENT = 0.8;
const DESCENT = 0.2;

const IMAGES = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];

export async function ownText(page: PDFPageProxy, viewport: PageViewport): Promise<PdfText[]> {
  const { items } = await page.getTextContent();
  const runs = items.filter((item): item is TextItem => "str" in item && item.str.trim() !== "");
  if (runs.length === 0 || (await imageCover(page)) >= SCANNED_COVER) return [];
  return runs.map((run) => ({ text: run.str, box: boxOf(run, viewport) }));
}

/** An image fills the unit square, so its area is the determinant of the transform in force. */
async function imageCover(page: PDFPageProxy): Promise<number> {
  const { fnArray, argsArray } = await page.getOperatorList({ intent: "print" });
  const saved: number[] = [];
  let area = 1;
  let covered = 0;
  fnArray.forEach((operator, index) => {
    const args = argsArray[index];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(area);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) area = saved.pop() ?? 1;
    if (operator === OPS.transform) area *= areaScale(args);
    if (operator === OPS.paintFormXObjectBegin && args[0]) area *= areaScale(args[0]);
    if (IMAGES.includes(operator)) covered += area;
  });
  const [left = 0, bottom = 0, right = 1, top = 1] = page.view;
  return covered / ((right - left) * (top - bottom));
}

function areaScale([a = 1, b = 0, c = 0, d = 1]: number[]): number {
  return Math.abs(a * d - b * c);
}

function boxOf(run: TextItem, viewport: PageViewport): PdfText["box"] {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = Util.transform(
    viewport.transform,
    run.transform,
  );
  const length = (run.width * viewport.scale) / (Math.hypot(a, b) || 1);
  const xs = [0, length].flatMap((along) => [ASCENT, -DESCENT].map((up) => x + a * along + c * up));
  const ys = [0, length].flatMap((along) => [ASCENT, -DESCENT].map((up) => y + b * along + d * up));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
