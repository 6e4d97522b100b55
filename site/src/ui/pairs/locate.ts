import type { WordRef } from "../../state/selection";
import { type Corrections, placedWords } from "../../state/words";
import { wordBox } from "../geometry";

/** A word as it stands now, with its line. An undo may have taken it away. */
export function locate(ref: WordRef, corrections: Corrections) {
  const reading = ref.page.reading.value;
  const line = reading?.lines[ref.line];
  if (!reading || !line || !corrections.covers(ref.page)) return undefined;
  const words = corrections.wordsOn(ref) ?? placedWords(line);
  const word = words[ref.word];
  return word && { reading, line, words, word, box: wordBox(line, word) };
}
