/** The text that a born-digital PDF holds. */

import { OPS, type PageViewport, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { PDFOperatorList, TextItem } from "pdfjs-dist/types/src/display/api";
import { INTAKE, type PdfText } from "../python/types.generated";

/** The mode in which a scanner sets its guess at the text. */
const INVISIBLE = 3;
/** How far letters reach above and below their baseline, in font sizes. */
const ASCENT = 0.8;
const DESCENT = 0.2;

const IMAGES = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];

/** Only what is level and on the page. A page shown sideways has none, and is read as ink. */
export async function ownText(page: PDFPageProxy, viewport: PageViewport): Promise<PdfText[]> {
  const { items } = await page.getTextContent();
  const runs = items
    .filter((item): item is TextItem => "str" in item && item.str.trim() !== "")
    .filter((run) => isLevel(run, viewport))
    .map((run) => ({ text: run.str, box: boxOf(run, viewport) }))
    .filter(({ box }) => isWithin(box, viewport));
  return runs.length === 0 || isGarbled(runs) || (await isScanned(page)) ? [] : runs;
}

function isLevel(run: TextItem, viewport: PageViewport): boolean {
  const [a = 1, b = 0] = Util.transform(viewport.transform, run.transform);
  return Math.abs((Math.atan2(b, a) * 180) / Math.PI) <= INTAKE.MOST_TILT;
}

function isWithin([left, top, right, bottom]: PdfText["box"], viewport: PageViewport): boolean {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return x >= 0 && x <= viewport.width && y >= 0 && y <= viewport.height;
}

function isGarbled(runs: readonly PdfText[]): boolean {
  const letters = runs.map(({ text }) => text.replaceAll(" ", "")).join("");
  return (letters.match(/\p{C}/gu)?.length ?? 0) > INTAKE.MOST_GARBLED * letters.length;
}

async function isScanned(page: PDFPageProxy): Promise<boolean> {
  const operators = await page.getOperatorList();
  const hasHiddenText = operators.fnArray.some(
    (operator, index) =>
      operator === OPS.setTextRenderingMode && operators.argsArray[index][0] === INVISIBLE,
  );
  return hasHiddenText || imageCover(page, operators) > INTAKE.SCANNED_SHARE;
}

/** An image fills the unit square, so its area is the determinant of the transform in force. */
function imageCover(page: PDFPageProxy, { fnArray, argsArray }: PDFOperatorList): number {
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
