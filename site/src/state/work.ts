/** What the teacher has decided: which pages, in what order, and the edits. All can be undone. */

import { computed } from "@preact/signals";
import type { Tag } from "../python/types.generated";
import { History } from "./history";
import { ScriptPage } from "./page";
import type { Corrections, PlacedWord } from "./words";

export interface LineRef {
  readonly page: ScriptPage;
  readonly line: number;
}

export interface Change {
  readonly tag?: Tag;
  readonly words?: readonly PlacedWord[];
}

/** By page and not by page number, so that edits move with their page. */
export type Changes = ReadonlyMap<ScriptPage, ReadonlyMap<number, Change>>;

export const history = new History<{ pages: readonly ScriptPage[]; changes: Changes }>({
  pages: [],
  changes: new Map(),
});

export const pages = computed(() => history.present.value.pages);
export const changes = computed(() => history.present.value.changes);

export function addPages(added: readonly ScriptPage[]): void {
  arrange((all) => [...all, ...added]);
}

export function movePage(page: ScriptPage, to: number): void {
  arrange((all) => all.filter((each) => each !== page).toSpliced(to, 0, page));
}

/** The turned page is a new one, with other lines. Undoing brings back the old with its edits. */
export function rotatePage(page: ScriptPage): void {
  const turned = new ScriptPage(page.source, (page.turns + 1) % 4);
  arrange((all) => all.map((each) => (each === page ? turned : each)));
}

export function removePage(page: ScriptPage): void {
  arrange((all) => all.filter((each) => each !== page));
}

export function removeAllPages(): void {
  arrange(() => []);
}

export function changeLine({ page, line }: LineRef, change: Change): void {
  history.change((state) => {
    const lines = new Map(state.changes.get(page));
    lines.set(line, { ...lines.get(line), ...change });
    return { ...state, changes: new Map(state.changes).set(page, lines) };
  });
}

export function changeOf({ page, line }: LineRef): Change {
  return changes.value.get(page)?.get(line) ?? {};
}

export const corrections: Corrections = {
  covers: (page) => pages.value.includes(page),
  wordsOn: (line) => changeOf(line).words,
  replace: (at, word, among) => changeLine(at, { words: among.with(at.word, word) }),
};

function arrange(update: (all: readonly ScriptPage[]) => readonly ScriptPage[]): void {
  history.change((state) => ({ ...state, pages: update(state.pages) }));
}
