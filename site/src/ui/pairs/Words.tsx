/** A pair's text, word by word, and moving between the doubtful ones. */

import { Fragment } from "preact";
import type { Region } from "../../python/types.generated";
import type { Reviewed } from "../../state/review";
import { selectedWord, type WordRef } from "../../state/selection";
import { isDoubtful, placedWords, type Shown, wordsWithin } from "../../state/words";
import type { LineRef } from "../../state/work";
import { languageOf } from "../language";

export function shownWords(review: Reviewed, region: Region): Shown[] {
  const read = review.read[region.page];
  const line = read?.reading.lines[region.line];
  if (!read || !line || region.part === "figure") return [];
  const words = review.changes.get(read.page)?.get(region.line)?.words ?? placedWords(line);
  return wordsWithin(words, region.start, region.stop);
}

export function Words({ regions, review }: { regions: Region[]; review: Reviewed }) {
  return regions.map((region) => {
    const page = review.read[region.page]?.page;
    return (
      page && (
        <WordLine
          key={`${page.id} ${region.line}`}
          page={page}
          line={region.line}
          words={shownWords(review, region)}
        />
      )
    );
  });
}

export function WordLine({ page, line, words }: LineRef & { words: readonly Shown[] }) {
  return (
    <p class="line">
      {words.map((shown) => (
        <Fragment key={shown.index}>
          <WordButton shown={shown} at={{ page, line, word: shown.index }} />{" "}
        </Fragment>
      ))}
    </p>
  );
}

function WordButton({ shown: { word, text }, at }: { shown: Shown; at: WordRef }) {
  const doubtful = isDoubtful(word);
  const select = () => {
    selectedWord.value = at;
  };
  const selectOnTab = ({ currentTarget, relatedTarget }: FocusEvent) => {
    const fromPage = relatedTarget instanceof Element && !relatedTarget.closest(".word-editor");
    if (fromPage && (currentTarget as Element).matches(":focus-visible")) select();
  };
  return (
    <button
      type="button"
      class={doubtful ? "word doubtful" : "word"}
      lang={languageOf(text)}
      data-word={keyOf(at)}
      tabIndex={doubtful ? 0 : -1}
      onClick={select}
      onFocus={selectOnTab}
    >
      {word.struck ? <del>{text}</del> : text}
    </button>
  );
}

export function elementOf(word: WordRef): HTMLElement | null {
  return document.querySelector(`[data-word="${keyOf(word)}"]`);
}

/** Selects the next or the previous doubtful word as they are laid out, if there is one. */
export function goToDoubt(direction: 1 | -1): boolean {
  const from = selectedWord.peek();
  const current = from && elementOf(from);
  const words = [...document.querySelectorAll<HTMLElement>("[data-word]")];
  if (direction < 0) words.reverse();
  const next = words
    .slice(current ? words.indexOf(current) + 1 : 0)
    .find((word) => word.classList.contains("doubtful"));
  next?.click();
  return next !== undefined;
}

function keyOf({ page, line, word }: WordRef): string {
  return `${page.id}-${line}-${word}`;
}
