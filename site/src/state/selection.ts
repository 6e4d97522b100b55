/** What the teacher is looking at. */

import { batch, signal } from "@preact/signals";
import type { ScriptPage } from "./page";
import type { LineRef } from "./work";

export type View = "pairs" | "pages" | "raw" | "json";

export interface WordRef extends LineRef {
  readonly word: number;
}

export const view = signal<View>("pairs");
export const selectedWord = signal<WordRef | undefined>();
export const selectedLine = signal<LineRef | undefined>();
/** A page that the view of pages should scroll to. */
export const soughtPage = signal<ScriptPage | undefined>();

export function show(next: View): void {
  batch(() => {
    view.value = next;
    selectedWord.value = undefined;
  });
}

export function showLine({ page, line }: LineRef): void {
  batch(() => {
    show("pages");
    selectedLine.value = { page, line };
  });
}

export function showPage(page: ScriptPage): void {
  batch(() => {
    show("pages");
    selectedLine.value = undefined;
    soughtPage.value = page;
  });
}

export function isSameLine(one: LineRef | undefined, other: LineRef): boolean {
  return one?.page === other.page && one.line === other.line;
}
