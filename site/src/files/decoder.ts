/** The page's side of the decoding worker. Failures give a cause, without the file's name. */

import type { Remote } from "comlink";
import { messageOf } from "../common/async";
import { Pool } from "../common/pool";
import { Thread } from "../common/thread";
import { INTAKE, LONGEST_SIDE } from "../python/types.generated";
import type { DecodeWorker } from "./decode.worker";
import workerUrl from "./decode.worker.ts?worker&url";
import { faultOf, type Kind, kindOf, pathOf, refusal } from "./inspect";
import type { OpenFile, Picture, Source, Turns } from "./scan";

/** Pixels: sharp in the strip of pages on a dense screen. */
const THUMBNAIL_SIDE = 360;

const NEVER = new AbortController().signal;
const thread = new Thread<DecodeWorker>(workerUrl);
const pool = new Pool(1, async () => thread);
/** A copier locks all its files alike. These last as long as the tab, and are never stored. */
const passwords = new Set<string>();
let filesOpened = 0;

export const warmDecoder = () => thread.start();

/** The pages of an image or a PDF, none of them decoded yet. It may ask for a password. */
export async function openFile(file: File, knownKind?: Kind): Promise<Source[]> {
  const kind = knownKind ?? (await kindOf(file));
  const fault = faultOf(kind);
  if (fault) throw fault;
  if (file.size > INTAKE.MOST_BYTES) throw refusal("too_large");
  const name = pathOf(file).replace(/^.*?\//, "");
  const source = {
    file,
    fileId: filesOpened++,
    name,
    path: name === pathOf(file) ? "" : pathOf(file),
  };
  if (kind !== "PDF" && kind !== "TIFF") return [source];
  const { length, password } = await unlock(source, name);
  if (length === 0) throw refusal("damaged");
  if (length > INTAKE.MOST_PAGES) throw refusal("too_many_pages");
  return Array.from({ length }, (_, page) => ({
    ...source,
    name: length > 1 ? `${name}, page ${page + 1}` : name,
    page,
    password,
  }));
}

export function unzip(file: File) {
  return inTurn((api) => api.unzip(file));
}

export function decodePage(source: Source, turns: Turns, withPicture = false) {
  return inTurn((api) => api.decode(source, turns, withPicture));
}

export function drawThumbnail(source: Source, turns: Turns): Promise<Picture> {
  return inTurn((api) => api.picture(source, turns, THUMBNAIL_SIDE));
}

export function drawPage(source: Source, turns: Turns): Promise<Picture> {
  return inTurn((api) => api.picture(source, turns, LONGEST_SIDE));
}

export function glanceAt(source: Source, turns: Turns) {
  return inTurn((api) => api.glance(source, turns, THUMBNAIL_SIDE));
}

async function unlock(file: OpenFile, name: string) {
  for await (const password of passwordsFor(name)) {
    try {
      const length = await inTurn((api) => api.countPages({ ...file, password }));
      if (password) passwords.add(password);
      return { length, password };
    } catch (error) {
      if (messageOf(error) !== INTAKE.REFUSALS.locked) throw error;
    }
  }
  throw new Error(`${INTAKE.REFUSALS.locked} Open it again, and type the password when asked.`);
}

/** Each is wanted only if the one before was wrong. */
async function* passwordsFor(name: string): AsyncGenerator<string | undefined> {
  yield* [undefined, ...passwords];
  const { askPassword } = await import("./AskPassword");
  let typed = await askPassword(name, false);
  for (; typed; typed = await askPassword(name, true)) yield typed;
}

function inTurn<T>(use: (api: Remote<DecodeWorker>) => Promise<T>): Promise<T> {
  return pool.use(NEVER, (thread) => thread.insist(use));
}
