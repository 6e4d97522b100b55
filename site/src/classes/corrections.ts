/** A class's corrected words, as the word editor needs them. */

import type { ScriptPage } from "../state/page";
import { type Corrections, type PlacedWord, placedWords } from "../state/words";
import type { OpenClass } from "./open-class";
import type { Row } from "./rows";

export function correctionsIn(open: OpenClass): Corrections {
  const find = (page: ScriptPage) => {
    const row = open.shown.value.rows.find(({ pages }) => pages.some((each) => each === page));
    return row && { row, index: row.pages.findIndex(({ id }) => id === page.id) };
  };
  return {
    covers: (page) => find(page) !== undefined,
    wordsOn({ page, line }) {
      const found = find(page);
      return found && wordsOn(found.row, found.index, line);
    },
    replace({ page, line, word: place }, word) {
      const found = find(page);
      if (!found) return;
      void open.act("correct_word", found.row.id, found.index, line, place, JSON.stringify(word));
    },
  };
}

/** A line as it stands. A corrected word lies on the piece of the word whose place it took. */
export function wordsOn(row: Row, page: number, line: number): PlacedWord[] {
  const read = row.pages[page]?.reading.value?.lines[line];
  const before = read ? placedWords(read) : [];
  const changed = row.corrected.find((each) => each.page === page && each.line === line);
  if (!changed) return before;
  return changed.words.map((word) => {
    const old = before.findLast(({ start, stop }) => start === word.start && stop === word.stop);
    return { ...word, piece: (old ?? before.at(-1))?.piece ?? 0 };
  });
}
