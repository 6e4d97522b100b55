import type { Box, Page } from "../python/types.generated";

/** The ink outside all of a blank's regions, which comes before any line of the blank's own. */
export function straysOn({ faults, lines, figures }: Page): Box[] {
  if (!faults.includes("stray-ink")) return [];
  const first = lines.findIndex(({ pieces }) => pieces[0]?.reader === "blank");
  const count = first < 0 ? lines.length : first;
  const drawn = figures.filter(({ after }) => after <= count);
  return [...lines.slice(0, count), ...drawn].map(({ box }) => box);
}
