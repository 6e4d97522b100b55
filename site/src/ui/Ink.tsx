import type { ComponentChildren } from "preact";
import type { Picture } from "../files/scan";
import type { Box } from "../python/types.generated";
import type { ReadPage } from "../state/review";

interface InkProps {
  read: ReadPage;
  /** The part of the page to show. It and all that is drawn over it are in the page's pixels. */
  box: Box;
  label: string;
  children?: ComponentChildren;
}

export function Ink({ read: { page, reading }, box, label, children }: InkProps) {
  const [left, top] = [Math.max(box[0], 0), Math.max(box[1], 0)];
  const width = Math.max(Math.min(box[2], reading.width) - left, 1);
  const height = Math.max(Math.min(box[3], reading.height) - top, 1);
  const picture = page.picture.value;
  return (
    <svg class="ink" viewBox={`${left} ${top} ${width} ${height}`} role="img" aria-label={label}>
      <image
        href={picture?.url}
        width={reading.width}
        height={reading.height}
        style={brightened(picture)}
      />
      {children}
    </svg>
  );
}

export function brightened(picture: Picture | undefined) {
  return picture && picture.gain > 1 ? { filter: `brightness(${picture.gain})` } : undefined;
}

export function Outline({ box: [left, top, right, bottom], kind }: { box: Box; kind: string }) {
  const margin = (bottom - top) * 0.08;
  return (
    <rect
      class={kind}
      x={left - margin}
      y={top}
      width={right - left + 2 * margin}
      height={bottom - top}
      rx={Math.min(2 * margin, 12)}
    />
  );
}
