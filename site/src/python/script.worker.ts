/** Tags and pairs the script: the other half of inkpair/hosts/browser/desk.py. */

import { expose } from "comlink";
import type { PyBuffer } from "pyodide/ffi";
import type { PlainTensor } from "../engines/runner";
import { pythonModule } from "./runtime";
import type { Explanation, Format, LineEdit, Page, Review, Word } from "./types.generated";

interface Desk {
  set_pages(pages: string[]): void;
  use_crf(name: string | undefined, text: string): void;
  review(edits: string): string;
  explain(page: number, line: number): string;
  export(kind: Format, errors: readonly string[]): string;
  export_case(name: string, images: ArrayBuffer[]): PyBuffer;
  cut_corrections(pixels: PlainTensor, page: string, words: string): string;
  pack_corrections(cut: readonly string[]): PyBuffer;
}

const python = pythonModule<{ Desk(): Desk }>("inkpair.hosts.browser.desk");
let theDesk: Desk | undefined;

function atDesk<T>(use: (desk: Desk) => T): Promise<T> {
  return python((module) => {
    theDesk ??= module.Desk();
    return use(theDesk);
  });
}

const api = {
  /** Leave `pages` out while they are unchanged: their features are the slow part. */
  review: (edits: readonly LineEdit[], pages?: readonly Page[]) =>
    atDesk((desk): Review => {
      if (pages) desk.set_pages(pages.map((page) => JSON.stringify(page)));
      return JSON.parse(desk.review(JSON.stringify(edits)));
    }),

  explain: (page: number, line: number) =>
    atDesk((desk): Explanation => JSON.parse(desk.explain(page, line))),

  async useCrf(file: File | undefined) {
    const text = (await file?.text()) ?? "";
    await atDesk((desk) => desk.use_crf(file?.name, text));
  },

  export: (kind: Format, errors: readonly string[]) => atDesk((desk) => desk.export(kind, errors)),

  exportCase: (name: string, images: ArrayBuffer[]) =>
    atDesk((desk) => zipOf(desk.export_case(name, images))),

  /** One page's strips, for `packCorrections`, so that no two pages' pixels are held at once. */
  cutCorrections: (pixels: PlainTensor, page: Page, words: Record<number, readonly Word[]>) =>
    atDesk((desk) => desk.cut_corrections(pixels, JSON.stringify(page), JSON.stringify(words))),

  packCorrections: (cut: readonly string[]) => atDesk((desk) => zipOf(desk.pack_corrections(cut))),
};

function zipOf(bytes: PyBuffer): Blob {
  try {
    return new Blob([bytes.toJs()], { type: "application/zip" });
  } finally {
    bytes.destroy();
  }
}

export type ScriptWorker = typeof api;
expose(api);
