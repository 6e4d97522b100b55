import type { Box, Page } from "../python/types.generated";

/** The ink outside all the regions of the blank that a page was read against. */
export function straysOn({ faults, lines, figures }: Page): Box[] {
  if (!faults.includes("stray-ink")) return [];
  return [...lines.filter((line) => !line.given), ...figures].map(({ box }) => box);
}
