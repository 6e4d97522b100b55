/** A class as files. */

import { proxy } from "comlink";
import { decodePage } from "../files/decoder";
import { saveFile } from "../files/save";
import { type ClassFormat, PROJECT_SUFFIX } from "../python/types.generated";
import type { OpenClass } from "./open-class";
import type { ClassPage } from "./page";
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
  if (kind === "project") open.changed.value = false;
}

export async function downloadCorrections(open: OpenClass): Promise<void> {
  const { rows, classroom } = open.shown.peek();
  const found = rows.flatMap((row) =>
    [...new Set(row.corrected.map(({ page }) => page))].map((place) => ({ row, place })),
  );
  const places = found.map(({ row, place }): [string, number] => [row.id, place]);
  const pages = found.map(({ row, place }) => row.pages[place]);
  const pixelsOf = async (index: number) => {
    const { source, turns } = pages[index] as ClassPage;
    return (await decodePage(source, turns)).scan.pixels;
  };
  const content = await inWorker((api) => api.exportCorrections(places, proxy(pixelsOf)));
  saveFile(`${classroom.name} corrections.zip`, content);
}

export function prepareForSpreadsheets(): Promise<void> {
  return inWorker((api) => api.prepareForSpreadsheets());
}

async function filesFor(open: OpenClass, kind: ClassFormat): Promise<Map<string, Blob>> {
  const files = new Map<string, Blob>();
  if (kind === "project") {
    const scans = new Set(open.pile.peek().map((page) => page.scan));
    await Promise.all([...scans].map(async (id) => files.set(id, await open.store.loadFile(id))));
    for (const [id, reader] of open.readers) files.set(id, reader);
  } else if (kind === "report") {
    // Pages that are read while this waits are in the report too, so every page is fetched.
    for (const page of open.shown.peek().rows.flatMap(({ pages }) => pages)) {
      if (page.failure.peek() && !page.reading.peek()) continue;
      files.set(page.pileId, (await page.load("page")).jpeg);
    }
  }
  return files;
}
