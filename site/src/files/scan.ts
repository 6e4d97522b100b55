import type { PlainTensor } from "../engines/runner";

/** For a file input. Some systems give HEIC no type. */
export const SCAN_TYPES = "image/*,application/pdf,.heic,.heif,.zip";

/** A file that the user gave, or one out of their zip. */
export interface OpenFile {
  readonly file: File;
  /** Names the file across workers, where each message holds another copy of it. */
  readonly fileId: number;
  /** Of a locked PDF. It is never to be stored. */
  readonly password?: string;
}

/** One page of a file. */
export interface Source extends OpenFile {
  readonly name: string;
  /** The file's path from the folder or zip that it came in, that included. Empty if loose. */
  readonly path: string;
  /** In a PDF or a TIFF, counted from 0. */
  readonly page?: number;
}

/** `Scan` of inkpair/engines.py, on its way there. */
export interface Scan {
  readonly name: string;
  readonly pixels: PlainTensor;
  /** `PdfText[]`, as JSON. */
  readonly text: string;
}

/** A page for showing. */
export interface Picture {
  readonly jpeg: Blob;
  /** How much to brighten it on screen, so that a dim photo's paper looks like paper. */
  readonly gain: number;
}

/** Quarter turns clockwise that the teacher gave a page. */
export type Turns = number;
