/** A class as files. */

import { saveFile } from "../files/save";
import { type ClassFormat, PROJECT_SUFFIX } from "../python/types.generated";
import type { OpenClass } from "./open-class";
import { loadScan } from "./storage";
import { inWorker } from "./worker";

const ENDINGS: Record<Exclude<ClassFormat, "roster">, string> = {
  workbook: ".xlsx",
  marks: " marks.csv",
  answers: " answers.csv",
  json: ".json",
  report: " reports.html",
  project: PROJECT_SUFFIX,
};

export async function downloadClass(open: OpenClass, kind: ClassFormat): Promise<void> {
  if (kind === "workbook" || kind === "roster") await prepareForSpreadsheets();
  const files = await filesFor(open, kind);
  const content = await inWorker((api) => api.export(kind, files));
  const { name, roster } = open.shown.peek().classroom;
  saveFile(kind === "roster" ? `Marked ${roster?.name}` : name + ENDINGS[kind], content);
}

export function prepareForSpreadsheets(): Promise<void> {
  return inWorker((api) => api.prepareForSpreadsheets());
}

async function filesFor(open: OpenClass, kind: ClassFormat): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  if (kind === "project") {
    for (const scan of new Set(open.pile.peek().map((page) => page.scan))) {
      files.set(scan, await loadScan(open.id, scan));
    }
  } else if (kind === "report") {
    // Pages that are read while this waits are in the report too, so every page is fetched.
    for (const page of open.shown.peek().rows.flatMap(({ pages }) => pages)) {
      if (!page.failure.peek()) await page.fetchPicture();
      const picture = page.picture.peek();
      if (picture) files.set(page.pileId, picture.jpeg);
    }
  }
  return files;
}
