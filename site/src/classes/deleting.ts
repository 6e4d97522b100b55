/** Deleting one student for good. */

import { drawPage, openFile } from "../files/decoder";
import type { PilePage } from "../python/types.generated";
import { prepareForSpreadsheets } from "./exports";
import type { OpenClass } from "./open-class";
import { storageProblem } from "./storage";

export interface Doomed {
  readonly name: string;
  /** The id of their script, if they have one. */
  readonly script?: string;
  /** Their key on the roster, if they are on it. */
  readonly student?: string;
}

/**
 * A pile's PDF holds everyone's pages, and no page can be trusted to be gone from an edited one.
 * So the other pages become pictures, as large as they are read, and the whole file is deleted.
 */
export async function deleteStudent(
  open: OpenClass,
  { script = "", student = "" }: Doomed,
  onProgress: (fraction: number) => void,
): Promise<void> {
  if (student) await prepareForSpreadsheets();
  const shared = inSharedScans(open, script);
  const copies: Record<string, string> = {};
  for (const [done, page] of shared.entries()) {
    onProgress(done / shared.length);
    copies[page.id] = await copyPage(open, page).catch((error) => {
      throw new Error(`Nothing was deleted. ${page.name}: ${storageProblem(error)}`);
    });
  }
  await open.attempt("forget_student", script, student, JSON.stringify(copies));
  await open.dropUnused();
}

/** The others' pages whose files hold the script's too, or those of one that was removed before. */
function inSharedScans(open: OpenClass, script: string): PilePage[] {
  const { rows } = open.shown.peek();
  const kept = rows.flatMap(({ id, stored }) => (id === script ? [] : stored.pages));
  const places = new Set(kept.map(({ scan, index }) => `${scan}/${index}`));
  const theirs = rows.find(({ id }) => id === script)?.stored.pages ?? [];
  const doomed = new Set(theirs.map(({ scan }) => scan));
  for (const [scan, sources] of open.sources) {
    if (sources.some((_, index) => !places.has(`${scan}/${index}`))) doomed.add(scan);
  }
  return kept.filter(({ scan }) => doomed.has(scan));
}

/** Gives the id of the copy. */
async function copyPage(open: OpenClass, stored: PilePage): Promise<string> {
  const source = open.sources.get(stored.scan)?.[stored.index];
  if (!source) throw new Error("its file could not be opened.");
  const scan = crypto.randomUUID();
  const picture = await drawPage(source, 0).catch((error) => {
    // A page that has never been drawn has nothing to lose, and keeps its place as an empty file.
    if (stored.fingerprint) throw error;
  });
  await open.store.saveFile(scan, new File(picture ? [picture.jpeg] : [], stored.name));
  if (picture) open.sources.set(scan, await openFile(await open.store.loadFile(scan)));
  return scan;
}
