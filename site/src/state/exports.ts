/** Getting the work out as files, and not losing it before then. */

import { computed, signal } from "@preact/signals";
import { messageOf } from "../common/async";
import { decodePage } from "../files/decoder";
import { saveFile } from "../files/save";
import type { Format } from "../python/types.generated";
import { notify } from "./problems";
import { askDesk, review, reviewFailed } from "./review";
import { unsavedBlank } from "./setup";
import { failures } from "./status";
import { type Changes, changes, pages, setup } from "./work";

const FILES: Record<Format, { ending: string; type: string }> = {
  json: { ending: ".json", type: "application/json" },
  csv: { ending: ".csv", type: "text/csv" },
  pairs: { ending: "-pairs.txt", type: "text/plain" },
  raw: { ending: "-raw.txt", type: "text/plain" },
};

const lastSaved = signal<Changes | undefined>();

export const hasUnsavedEdits = computed(() => {
  const { blank } = setup.value;
  if (blank && blank === unsavedBlank.value) return true;
  return changes.value !== lastSaved.value && pages.value.some((page) => changes.value.has(page));
});

/** An export that is taken early says which pages it lacks. */
export const exportErrors = computed(() => [
  ...failures.value,
  ...pages.value
    .filter((page) => (!page.reading.value || page.awaitsReader) && !page.failure.value)
    .map((page) => `${page.name}: it had not been read yet.`),
]);

export function exportText(format: Format): Promise<string> {
  return askDesk(async (api) => {
    if (reviewFailed.peek()) throw new Error("the pairs could not be worked out");
    return api.export(format, exportErrors.peek());
  });
}

export function download(format: Format): Promise<void> {
  const { ending, type } = FILES[format];
  const make = async () => new Blob([await exportText(format)], { type });
  return save(ending, make, { holdsEdits: format !== "raw" });
}

export function downloadCase(): Promise<void> {
  const make = () =>
    askDesk(async (api) => {
      const pictures = (review.peek()?.read ?? []).flatMap(({ page }) => page.picture.peek() ?? []);
      const images = await Promise.all(pictures.map(({ jpeg }) => jpeg.arrayBuffer()));
      return api.exportCase(scriptName(), images);
    });
  return save("-case.zip", make, { holdsEdits: true });
}

export function downloadCorrections(): Promise<void> {
  const make = async () => {
    const corrected: string[] = [];
    for (const [page, lines] of changes.peek()) {
      const reading = page.reading.peek();
      const words = [...lines].flatMap(([line, { words }]) => (words ? [[line, words]] : []));
      if (!reading || words.length === 0 || !pages.peek().includes(page)) continue;
      const { scan } = await decodePage(page.source, page.turns);
      const typed = Object.fromEntries(words);
      corrected.push(await askDesk((api) => api.cutCorrections(scan.pixels, reading, typed)));
    }
    return askDesk((api) => api.packCorrections(corrected));
  };
  return save("-corrections.zip", make, { holdsEdits: false });
}

function scriptName(): string {
  return pages.peek()[0]?.source.file.name.replace(/\.\w+$/, "") || "script";
}

async function save(ending: string, make: () => Promise<Blob>, { holdsEdits = false }) {
  const saved = changes.peek();
  try {
    saveFile(scriptName() + ending, await make());
    if (holdsEdits) lastSaved.value = saved;
  } catch (error) {
    notify(`The download failed: ${messageOf(error)}`);
  }
}
