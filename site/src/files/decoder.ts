/** The page's side of the decoding worker. Failures give a cause, without the file's name. */

import type { Remote } from "comlink";
import { Pool } from "../common/pool";
import { Thread } from "../common/thread";
import { LONGEST_SIDE } from "../python/types.generated";
import type { DecodeWorker } from "./decode.worker";
import type { Picture, Source, Turns } from "./scan";

/** Pixels: sharp in the strip of pages on a dense screen. */
const THUMBNAIL_SIDE = 360;

const NEVER = new AbortController().signal;
const pool = new Pool(1, async () => {
  const worker = new Worker(new URL("./decode.worker.ts", import.meta.url), { type: "module" });
  return new Thread<DecodeWorker>(worker);
});
let filesOpened = 0;

export const warmDecoder = () => pool.warm();

export function openFile(file: File): Promise<Source[]> {
  return inTurn((api) => api.open(file, filesOpened++));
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

function inTurn<T>(use: (api: Remote<DecodeWorker>) => Promise<T>): Promise<T> {
  return pool.use(NEVER, (thread) => thread.call(use));
}
