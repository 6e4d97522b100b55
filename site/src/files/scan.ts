import type { PlainTensor } from "../engines/runner";

/** One page of a file that the user gave. */
export interface Source {
  readonly name: string;
  readonly file: File;
  /** Names the file across workers, where each message holds another copy of it. */
  readonly fileId: number;
  /** Counted from 1. An image has none. */
  readonly pdfPage?: number;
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
