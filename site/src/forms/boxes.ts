/** Moving and resizing boxes, which always stay on their page and large enough to pick up. */

import type { Box } from "../python/types.generated";

export type Point = readonly [x: number, y: number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The corners and sides that a box is resized by, as points of the compass. */
export const HANDLES = ["n", "s", "w", "e", "nw", "ne", "sw", "se"] as const;
/** Where a box is held: by a handle, or by its middle to move it. */
export type Grip = (typeof HANDLES)[number] | "middle";

/** In page widths: 2 mm on A4, under the smallest check box. */
const SMALLEST = 0.01;

export function pulled(box: Box, grip: Grip, by: Point, page: Size): Box {
  if (grip === "middle") return shifted(box, roomToMove(box, by, page));
  const [left, top, right, bottom] = box;
  const [across, down] = by;
  const least = SMALLEST * page.width;
  return [
    grip.includes("w") ? within(left + across, 0, right - least) : left,
    grip.includes("n") ? within(top + down, 0, bottom - least) : top,
    grip.includes("e") ? within(right + across, left + least, page.width) : right,
    grip.includes("s") ? within(bottom + down, top + least, page.height) : bottom,
  ];
}

export function shifted([left, top, right, bottom]: Box, [across, down]: Point): Box {
  return [left + across, top + down, right + across, bottom + down];
}

/** The box between two corners. Nothing, if it is so small that it was a click. */
export function between([x0, y0]: Point, [x1, y1]: Point, page: Size): Box | undefined {
  const left = within(Math.min(x0, x1), 0, page.width);
  const right = within(Math.max(x0, x1), 0, page.width);
  const top = within(Math.min(y0, y1), 0, page.height);
  const bottom = within(Math.max(y0, y1), 0, page.height);
  const isClick = Math.min(right - left, bottom - top) < SMALLEST * page.width;
  return isClick ? undefined : [left, top, right, bottom];
}

export function holdsCentre([left, top, right, bottom]: Box, inner: Box): boolean {
  const [x, y] = centreOf(inner);
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** Whether `one` is on an earlier row than `other`, or to its left on the same row. */
export function readsBefore(one: Box, other: Box): boolean {
  const sameRow = centreOf(one)[1] > other[1] && centreOf(other)[1] > one[1];
  return sameRow ? one[0] < other[0] : one[1] < other[1];
}

function centreOf([left, top, right, bottom]: Box): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

function roomToMove([left, top, right, bottom]: Box, [across, down]: Point, page: Size): Point {
  return [within(across, -left, page.width - right), within(down, -top, page.height - bottom)];
}

function within(value: number, least: number, most: number): number {
  return Math.round(Math.min(Math.max(value, least), most));
}
