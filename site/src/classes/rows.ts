/** The class as the screens see it. A script that a change left alone keeps its very row. */

import type {
  ClassNews,
  Handed,
  Head,
  Mark,
  Owned,
  PilePage,
  Read,
  Student,
} from "../python/types.generated";
import type { ClassPage } from "./page";

/** One script, with all that is known of it. */
export interface Row extends Handed, Read, Owned {
  readonly id: string;
  readonly place: number;
  /** What the page numbers of `script` count. */
  readonly pages: readonly ClassPage[];
}

export interface Shown extends Head, Pick<ClassNews, "can_undo" | "can_redo"> {
  readonly rows: readonly Row[];
  readonly absent: readonly Student[];
}

/** Python's first news leaves nothing out. */
export function withNews(
  before: Shown | undefined,
  news: ClassNews,
  pageOf: (stored: PilePage, method: string) => ClassPage,
): Shown {
  const head = (news.head ?? before) as Head;
  const known = new Map(before?.rows.map((row) => [row.id, row]));
  const touched = new Set(news.scripts.map(({ id }) => id));
  for (const { id, handed, read, owned } of news.scripts) {
    known.set(id, { ...known.get(id), ...handed, ...read, ...owned, id } as Row);
  }
  const rows = (news.order ?? [...known.keys()]).map((id, place) => {
    const row = known.get(id) as Row;
    if (row.place === place && !touched.has(id) && !news.head) return row;
    const open = row.stored.pages.filter(({ folded }) => !folded);
    return { ...row, place, pages: open.map((page) => pageOf(page, head.classroom.method.id)) };
  });
  return {
    ...head,
    classroom: { ...head.classroom, scripts: rows.map(({ stored }) => stored) },
    rows,
    absent: news.absent ?? before?.absent ?? [],
    can_undo: news.can_undo,
    can_redo: news.can_redo,
  };
}

export function markOf({ stored }: Row, number: string): Mark {
  const none = { number, mark: null, comment: "", typed: null };
  return stored.marks.find((mark) => mark.number === number) ?? none;
}

/** The rows that give each answer to a question, in the pile's order, so that cards stay put. */
export function groupAnswers(rows: readonly Row[], question: number): Row[][] {
  const groups = new Map<string | Row, Row[]>();
  for (const row of rows) {
    const gist = row.gists[question] ?? row;
    const group = groups.get(gist);
    if (group) group.push(row);
    else groups.set(gist, [row]);
  }
  return [...groups.values()];
}
