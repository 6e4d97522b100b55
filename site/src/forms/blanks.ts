/** A blank sheet from the teacher's files, and its layout back to a file. */

import { decodePage } from "../files/decoder";
import { openFiles } from "../files/open";
import { saveFile } from "../files/save";
import { draftBlankPage, inPageWorker } from "../python/page-workers";
import {
  type Blank,
  type BlankPage,
  type Box,
  type Field,
  LAYOUT_SUFFIX,
  type Language,
} from "../python/types.generated";
import { draftModels } from "../state/readers";
import { unsavedBlank } from "../state/setup";

/** By content, since a browser may rename a download. No image or PDF starts with a brace. */
export async function isLayout(file: File): Promise<boolean> {
  return file.name.toLowerCase().endsWith(".json") || /^\s*\{/.test(await file.slice(0, 64).text());
}

export async function openLayout(file: File): Promise<Blank> {
  return JSON.parse(await inPageWorker((api) => api.openLayout(file)));
}

export async function saveLayout(blank: Blank): Promise<void> {
  const text = await inPageWorker((api) => api.saveLayout(JSON.stringify(blank)));
  saveFile(`sheet${LAYOUT_SUFFIX}`, new Blob([text], { type: "application/json" }));
  unsavedBlank.value = undefined;
}

interface Drafting {
  readonly language: Language;
  readonly signal: AbortSignal;
  readonly onPage: (number: number, total: number) => void;
}

/** Reads the pages of an unfilled sheet, and proposes their regions. One bad page fails it all. */
export async function draftBlank(files: readonly File[], drafting: Drafting): Promise<Blank> {
  const { language, signal, onPage } = drafting;
  const { opened, refused } = await openFiles(files);
  const sources = opened.flat();
  if (refused.length > 0) throw new Error(refused.join(" "));
  const job = { models: await draftModels(), setup: { knownWords: [], language }, signal };
  const pages: BlankPage[] = [];
  for (const source of sources) {
    signal.throwIfAborted();
    onPage(pages.length + 1, sources.length);
    const { scan } = await decodePage(source, 0);
    pages.push(await draftBlankPage(scan, job));
  }
  return JSON.parse(await inPageWorker((api) => api.makeBlank(JSON.stringify(pages))));
}

/** What the print in and around a box suggests: its question, its options or its letter boxes. */
export async function describeRegion(page: BlankPage, box: Box): Promise<Field> {
  const asked = [JSON.stringify(page), JSON.stringify(box)] as const;
  return JSON.parse(await inPageWorker((api) => api.describeRegion(...asked)));
}
