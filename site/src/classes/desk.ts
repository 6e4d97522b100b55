/** `ClassDesk` of inkpair/hosts/browser/class_desk.py. Records cross as JSON, and None as nothing. */

import type { Cut, Hit, Question } from "../python/types.generated";

/** The arguments of each method that changes the class. */
export interface Commands {
  undo: [];
  redo: [];
  rename: [name: string];
  set_reading: [page: string, turns: number, method: string, record: string];
  set_failure: [page: string, turns: number, method: string, error?: string];
  set_fingerprints: [byPage: string];
  catch_up: [];
  set_method: [method: string];
  set_crf: [name?: string, content?: string];
  add_files: [pages: string, errors: readonly string[]];
  clear_errors: [];
  add_pages: [script: string, pages: string];
  replace_page: [page: string, pages: string];
  cut_pile: [how: Cut, count: number];
  move_page: [page: string, script: string, place: number];
  turn_page: [page: string, turns: number];
  fold_page: [page: string, folded: boolean];
  split_off: [page: string];
  join_scripts: [first: string, second: string];
  accept_pages: [script: string];
  remove_script: [script: string];
  forget_student: [script: string, student: string, scans: string];
  load_roster: [name: string, content: ArrayBuffer];
  set_total_column: [column?: number];
  choose_student: [script: string, student?: string];
  set_paper: [text: string];
  set_mark: [scripts: readonly string[], number: string, text: string];
  set_comment: [scripts: readonly string[], number: string, comment: string];
  retype_answer: [script: string, number: string, text: string];
  retype_pair: [script: string, pair: number, part: "question" | "answer", text: string];
  correct_word: [script: string, page: number, line: number, place: number, word: string];
  place_pair: [script: string, pair: number, number: string];
  merge_pair: [script: string, pair: number];
  split_pair: [script: string, page: number, line: number];
}

export interface Queries {
  paper_in_file(name: string, content: ArrayBuffer): string;
  paper_on_pages(pages: string): string;
  paper_in_scripts(): string;
  parse_paper(text: string): Question[];
  search(query: string): Hit[];
  prepare(script: string): null;
}
