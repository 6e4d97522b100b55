import { signal } from "@preact/signals";
import type { Blank, Language } from "../python/types.generated";

/** What the teacher has said about the pages. A page is read again when any of it changes. */
export interface Setup {
  readonly language: Language;
  /** The unfilled sheet, with its answer regions. */
  readonly blank?: Blank;
  /** A school's own reader of handwriting, as an ONNX file. */
  readonly reader?: File;
}

export const PLAIN: Setup = { language: "en" };

/** A blank whose regions were changed, until its layout is saved. */
export const unsavedBlank = signal<Blank | undefined>();

export function readsAlike(one: Setup, other: Setup): boolean {
  return (
    one.language === other.language && one.blank === other.blank && one.reader === other.reader
  );
}
