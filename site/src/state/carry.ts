/** Taking the teacher's corrections from one reading of a page to the next. */

import type { Box, Line, Page, Tag } from "../python/types.generated";
import type { PlacedWord } from "./words";

export interface Change {
  readonly tag?: Tag;
  readonly words?: readonly PlacedWord[];
}

/** A change, with the line that it was made on in an earlier reading. */
export interface Carried {
  readonly change: Change;
  readonly line: Line;
  /** That reading's, since they decide its coordinates. */
  readonly turns: number;
}

/** Two boxes are of the same ink when they share this much of all that they cover. */
const SAME_LINE = 0.5;

/** The changes by their lines in `reading`, and those whose line it does not have. */
export function placeCarried(carried: readonly Carried[], reading: Page | undefined) {
  const placed = new Map<number, Change>();
  const unplaced: Carried[] = [];
  for (const each of carried) {
    const lines = reading?.turns === each.turns ? reading.lines : [];
    const shares = lines.map((line) => shared(line.box, each.line.box));
    const index = shares.indexOf(Math.max(SAME_LINE, ...shares));
    const line = lines[index];
    if (line && !placed.has(index)) placed.set(index, movedTo(line, each));
    else unplaced.push(each);
  }
  return { placed, unplaced };
}

/** The new line may be cut into other pieces, so each word finds the one that holds its ink. */
function movedTo(line: Line, { change, line: before }: Carried): Change {
  const words = change.words?.map((word) => {
    const [from, to] = spanOf(before, word.piece);
    const across = (share: number) => from + share * (to - from);
    const middle = across((word.start + word.stop) / 2);
    const holder = line.pieces.findLastIndex((_, piece) => spanOf(line, piece)[0] <= middle);
    const piece = Math.max(holder, 0);
    const [left, right] = spanOf(line, piece);
    const along = (share: number) => (across(share) - left) / (right - left);
    return { ...word, piece, start: along(word.start), stop: along(word.stop) };
  });
  return { ...change, words };
}

function spanOf({ pieces, box }: Line, piece: number): [left: number, right: number] {
  const points = pieces[piece]?.track.points;
  return [points?.[0]?.[0] ?? box[0], points?.at(-1)?.[0] ?? box[2]];
}

function shared(one: Box, other: Box): number {
  const both = area([
    Math.max(one[0], other[0]),
    Math.max(one[1], other[1]),
    Math.min(one[2], other[2]),
    Math.min(one[3], other[3]),
  ]);
  return both && both / (area(one) + area(other) - both);
}

function area([left, top, right, bottom]: Box): number {
  return Math.max(right - left, 0) * Math.max(bottom - top, 0);
}
