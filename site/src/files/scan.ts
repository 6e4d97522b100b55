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

/** Quarter turns clockwise that the teacher gave a page. */
export type Turns = number;
