import type { Language } from "../python/types.generated";

/** What is known of a page before it is read: `Setup` in inkpair/pipeline.py. */
export interface Setup {
  /** Words that the readers should expect, such as those that the teacher has typed. */
  readonly knownWords: readonly string[];
  readonly language?: Language;
  /** The blank worksheet, as the JSON that Python gave. */
  readonly blank?: string;
  /** A school's own reader, an ONNX file. Its workers last until another Blob takes its place. */
  readonly reader?: Blob;
}

export function setupAsJson({ knownWords, language, blank }: Setup): string {
  const known = JSON.stringify({ known_words: knownWords, language });
  // A blank is large, so it is spliced in rather than parsed for every page.
  return blank ? `${known.slice(0, -1)},"blank":${blank}}` : known;
}
