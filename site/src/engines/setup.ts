import type { Blank, Language } from "../python/types.generated";

/** What is known of a page before it is read: `Setup` in inkpair/pipeline.py. */
export interface PageSetup {
  /** Words that the readers should expect, such as those that the teacher has typed. */
  readonly knownWords: readonly string[];
  readonly language?: Language;
  readonly blank?: Blank;
  /** Whether the teacher has turned it, so that the pipeline must not. */
  readonly upright?: boolean;
  /** A school's own reader, an ONNX file. Its workers last until another Blob takes its place. */
  readonly reader?: Blob;
}

export function setupAsJson({ knownWords, language, blank, upright }: PageSetup): string {
  return JSON.stringify({ known_words: knownWords, language, blank, upright });
}
