/** Where words and lines lie, in the pixels of their page. */

import type { Box, Line, Page, Track } from "../python/types.generated";
import type { PlacedWord } from "../state/words";

export function around(boxes: readonly Box[]): Box {
  const sides = (side: 0 | 1 | 2 | 3) => boxes.map((box) => box[side]);
  return [
    Math.min(...sides(0)),
    Math.min(...sides(1)),
    Math.max(...sides(2)),
    Math.max(...sides(3)),
  ];
}

export function wordBox(line: Line, word: PlacedWord): Box {
  const track = line.pieces[word.piece]?.track;
  if (!track) return line.box;
  const [left, top, right, bottom] = around([
    pointOn(track, word.start),
    pointOn(track, word.stop),
  ]);
  return [left, top - track.height / 2, right, bottom + track.height / 2];
}

/** An SVG path along the middle of a track, to be stroked as thick as the track is high. */
export function pathOf(track: Track): string {
  return `M${track.points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/** The style that lays an element over a box of its page. */
export function placeOf(
  [left, top, right, bottom]: Box,
  { width, height }: Pick<Page, "width" | "height">,
) {
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return {
    left: share(left, width),
    top: share(top, height),
    width: share(right - left, width),
    height: share(bottom - top, height),
  };
}

function pointOn({ points }: Track, fraction: number): Box {
  const place = Math.min(Math.max(fraction, 0), 1) * (points.length - 1);
  const [x0, y0] = points[Math.floor(place)] ?? [0, 0];
  const [x1, y1] = points[Math.ceil(place)] ?? [0, 0];
  const [x, y] = [x0 + (x1 - x0) * (place % 1), y0 + (y1 - y0) * (place % 1)];
  return [x, y, x, y];
}
