import type { WordRef } from "../../state/selection";
import { placedWords } from "../../state/words";
import { changeOf, pages } from "../../state/work";
import { wordBox } from "../geometry";

/** A word as it stands now, with its line. An undo may have taken it away. */
export function locate(ref: WordRef) {
  const reading = ref.page.reading.value;
  const line = reading?.lines[ref.line];
  if (!reading || !line || !pages.value.includes(ref.page)) return undefined;
  const words = changeOf(ref).words ?? placedWords(line);
  const word = words[ref.word];
  return word && { reading, line, words, word, box: wordBox(line, word) };
}
