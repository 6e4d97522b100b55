/** What the teacher has decided: which pages, in what order, and the edits. All can be undone. */

import { computed } from "@preact/signals";
import { type Carried, type Change, placeCarried } from "./carry";
import { History } from "./history";
import { ScriptPage } from "./page";
import { PLAIN, readsAlike, type Setup } from "./setup";
import type { Corrections } from "./words";

export interface LineRef {
  readonly page: ScriptPage;
  readonly line: number;
}

/** By page and not by page number, so that edits move with their page. */
export type Changes = ReadonlyMap<ScriptPage, ReadonlyMap<number, Change>>;

interface Work {
  readonly setup: Setup;
  /** Each is read with this setup and no other. */
  readonly pages: readonly ScriptPage[];
  readonly changes: Changes;
  /** What was changed on a page when it had been read with another setup. */
  readonly carried: ReadonlyMap<ScriptPage, readonly Carried[]>;
}

export const history = new History<Work>({
  setup: PLAIN,
  pages: [],
  changes: new Map(),
  carried: new Map(),
});

export const pages = computed(() => history.present.value.pages);
export const setup = computed(() => history.present.value.setup);

const made = computed(() => history.present.value.changes);
const carried = computed(() => history.present.value.carried);

export const changes = computed((): Changes => {
  const all = new Map(made.value);
  for (const [page, earlier] of carried.value) {
    const { placed } = placeCarried(earlier, page.reading.value);
    for (const [line, change] of all.get(page) ?? []) {
      placed.set(line, { ...placed.get(line), ...change });
    }
    all.set(page, placed);
  }
  return all;
});

/** Earlier corrections whose lines the page's present reading does not have. */
export function unplacedOn(page: ScriptPage): readonly Carried[] {
  return placeCarried(carried.value.get(page) ?? [], page.reading.value).unplaced;
}

/** Every page is read anew and takes its corrections along. Undoing brings back the old pages. */
export function changeSetup(next: Setup): void {
  if (readsAlike(next, setup.value)) return;
  const renewed = pages.value.map((page) => ({
    page: new ScriptPage(page.source, page.turns, page.upright),
    earlier: toCarry(page),
  }));
  const corrected = renewed.filter(({ earlier }) => earlier.length > 0);
  history.change(() => ({
    setup: next,
    pages: renewed.map(({ page }) => page),
    changes: new Map(),
    carried: new Map(corrected.map(({ page, earlier }) => [page, earlier])),
  }));
}

export function addPages(added: readonly ScriptPage[]): void {
  arrange((all) => [...all, ...added]);
}

export function movePage(page: ScriptPage, to: number): void {
  arrange((all) => all.filter((each) => each !== page).toSpliced(to, 0, page));
}

/** The turned page is a new one, with other lines. Undoing brings back the old with its edits. */
export function rotatePage(page: ScriptPage): void {
  replacePage(page, [new ScriptPage(page.source, (page.facing + 1) % 4, true)]);
}

export function replacePage(page: ScriptPage, others: readonly ScriptPage[]): void {
  arrange((all) => all.flatMap((each) => (each === page ? others : each)));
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

function toCarry(page: ScriptPage): Carried[] {
  const { lines = [], turns = 0 } = page.reading.value ?? {};
  const onLines = lines.flatMap((line, index) => {
    const change = changeOf({ page, line: index });
    return change.tag || change.words ? { change, line, turns } : [];
  });
  return [...onLines, ...unplacedOn(page)];
}

function arrange(update: (all: readonly ScriptPage[]) => readonly ScriptPage[]): void {
  history.change((state) => ({ ...state, pages: update(state.pages) }));
}
