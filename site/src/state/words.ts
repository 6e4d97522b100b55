/** A line's words as the editor needs them. */

import { DOUBTFUL_WORD, type Line, type Word } from "../python/types.generated";
import type { ScriptPage } from "./page";
import type { WordRef } from "./selection";
import type { LineRef } from "./work";

/** A word, and the index of the piece along whose track it lies. */
export interface PlacedWord extends Word {
  readonly piece: number;
}

/** Where the word editor keeps the teacher's words: with one script, or in a class. */
export interface Corrections {
  covers(page: ScriptPage): boolean;
  /** Nothing, for a line that is as it was read. */
  wordsOn(line: LineRef): readonly PlacedWord[] | undefined;
  /** `among` is the line as the teacher saw it. */
  replace(at: WordRef, word: PlacedWord, among: readonly PlacedWord[]): void;
}

export function placedWords(line: Line): PlacedWord[] {
  return line.pieces.flatMap(({ words }, piece) => words.map((word) => ({ ...word, piece })));
}

export function isDoubtful(word: Word): boolean {
  return !word.struck && word.confidence < DOUBTFUL_WORD;
}

export function textOf(words: readonly Word[]): string {
  return words.flatMap((word) => (word.struck ? [] : word.text)).join(" ");
}

/** The word as the teacher says it is. No text at all means that it is not part of the answer. */
export function corrected(word: PlacedWord, typed: string): PlacedWord {
  const text = typed.trim().replace(/\s+/g, " ");
  if (!text) return { ...word, struck: true, confidence: 1 };
  const others = [word.text, ...word.suggestions].filter((each) => each !== text);
  return { ...word, text, suggestions: others, struck: false, confidence: 1 };
}

/** A whole line as the teacher typed it. Its words are spread along the line's last piece. */
export function retyped(line: Line, before: readonly PlacedWord[], typed: string): PlacedWord[] {
  const texts = typed.split(/\s+/).filter(Boolean);
  const standing = before.filter((word) => !word.struck);
  if (texts.length === standing.length) {
    return before.map((word) =>
      word.struck ? word : corrected(word, texts[standing.indexOf(word)] ?? ""),
    );
  }
  return texts.map((text, index) => ({
    text,
    piece: line.pieces.length - 1,
    start: index / texts.length,
    stop: (index + 1) / texts.length,
    confidence: 1,
    suggestions: [],
    struck: false,
  }));
}

export interface Shown {
  readonly word: PlacedWord;
  readonly index: number;
  /** The word's text, less any marker that is joined to it, as "Q1." is in "Q1.Why". */
  readonly text: string;
}

/** The words within a stretch of the line's text, counted in code points as Python counts. */
export function wordsWithin(words: readonly PlacedWord[], start: number, stop: number): Shown[] {
  let at = 0;
  return words.flatMap((word, index) => {
    if (word.struck) return at >= start && at <= stop + 1 ? { word, index, text: word.text } : [];
    const letters = [...word.text];
    const text = letters.slice(Math.max(0, start - at), Math.max(0, stop - at)).join("");
    at += letters.length + 1;
    return text ? { word, index, text } : [];
  });
}
