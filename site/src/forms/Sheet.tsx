/** One page of the blank, with its regions to be drawn, moved and resized. */

import { useRef, useState } from "preact/hooks";
import { messageOf } from "../common/async";
import type { BlankPage, Box, Field } from "../python/types.generated";
import { placeOf } from "../ui/geometry";
import { between, type Grip, HANDLES, type Point } from "./boxes";
import { KINDS, nameOf, optionsOf } from "./fields";
import { keyOf, type Layout, type Place } from "./layout";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far an arrow key goes, in page widths: 1 mm on A4. */
const NUDGE = 0.005;
/** Screen pixels that a pointer may wander in a click. */
const SLOP = 3;

interface Drag {
  readonly from: Point;
  /** Nothing, while a new box is drawn. */
  readonly held?: { readonly place: Place; readonly field: Field; readonly grip: Grip };
  moved: boolean;
}

interface SheetProps {
  layout: Layout;
  index: number;
  page: BlankPage;
  onProblem: (message: string) => void;
}

export function Sheet({ layout, index, page, onProblem }: SheetProps) {
  const frame = useRef<HTMLDivElement>(null);
  const drag = useRef<Drag | undefined>(undefined);
  const [sketch, setSketch] = useState<Box>();

  const measure = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width } = (frame.current as HTMLElement).getBoundingClientRect();
    const scale = page.width / width;
    return { at: [(clientX - left) * scale, (clientY - top) * scale] as Point, scale };
  };
  const begin = (event: PointerEvent, held?: Drag["held"]) => {
    if (!event.isPrimary || event.button !== 0) return;
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { from: measure(event).at, held, moved: false };
  };
  const follow = (event: PointerEvent) => {
    const current = drag.current;
    if (!current || !event.isPrimary) return;
    const { from, held } = current;
    const { at, scale } = measure(event);
    const by: Point = [at[0] - from[0], at[1] - from[1]];
    current.moved ||= Math.hypot(...by) > SLOP * scale;
    if (!current.moved) return;
    if (held) layout.pull(held.place, held.field, held.grip, by, current);
    else setSketch(between(from, at, page));
  };
  const drop = () => {
    drag.current = undefined;
    setSketch(undefined);
  };
  const finish = (event: PointerEvent) => {
    const current = drag.current;
    drop();
    if (!current || current.held) return;
    const box = between(current.from, measure(event).at, page);
    if (box) layout.draw(index, box).catch((error) => onProblem(messageOf(error)));
    else layout.select(undefined);
  };

  return (
    <div
      ref={frame}
      class={layout.drawing.value ? "blank-page armed" : "blank-page"}
      onPointerDown={(event) => begin(event)}
      onPointerMove={follow}
      onPointerUp={finish}
      // The browser takes a finger's drag for scrolling, unless the style sheet forbids it.
      onPointerCancel={drop}
    >
      <img
        src={page.picture}
        width={page.width}
        height={page.height}
        alt={`Page ${index + 1} of the blank`}
        draggable={false}
      />
      {placesOn(layout, index, page).map(({ place, field }) => (
        <Region key={keyOf(place)} {...{ layout, page, place, field }} onGrab={begin} />
      ))}
      {sketch && <div class="sketch" style={placeOf(sketch, page)} />}
    </div>
  );
}

/** Each region, and after the selected one its options. */
function placesOn(layout: Layout, page: number, { fields }: BlankPage) {
  const chosen = layout.selected.value?.place;
  return fields.flatMap((field, index) => {
    const place: Place = { page, field: index };
    const options = chosen?.page === page && chosen.field === index ? optionsOf(field) : [];
    const places = [place, ...options.map((_, option) => ({ ...place, option }))];
    return places.map((each) => ({ place: each, field }));
  });
}

interface RegionProps {
  layout: Layout;
  page: BlankPage;
  place: Place;
  field: Field;
  onGrab: (event: PointerEvent, held: Drag["held"]) => void;
}

function Region({ layout, page, place, field, onGrab }: RegionProps) {
  const option = field.options[place.option ?? -1];
  const chosen = layout.selected.value?.place;
  const selected = chosen !== undefined && keyOf(chosen) === keyOf(place);
  const select = () => layout.select(place);
  const grab = (grip: Grip) => (event: PointerEvent) => {
    // A finger that lands on a region may be about to scroll, so it selects by its tap.
    if (event.pointerType !== "touch") select();
    if (selected || event.pointerType !== "touch") onGrab(event, { place, field, grip });
    else event.stopPropagation();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [across, down] = ARROWS[event.key] ?? [];
    const step = NUDGE * page.width;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (across !== undefined && down !== undefined) {
      const grip = event.shiftKey ? "se" : "middle";
      layout.pull(place, field, grip, [across * step, down * step], `${grip} ${keyOf(place)}`);
    } else if (event.key === "Delete" || event.key === "Backspace") layout.remove(place);
    else if (event.key === "Enter") document.getElementById(`name-${keyOf(place)}`)?.focus();
    else return;
    event.preventDefault();
  };
  const look = option ? "option" : field.role;
  return (
    <button
      type="button"
      id={`region-${keyOf(place)}`}
      class={`region is-${look}`}
      style={{ ...placeOf((option ?? field).box, page), "--cells": cellsOf(field) }}
      aria-label={option ? `Option: ${option.text}` : `${nameOf(field)}: ${KINDS[field.kind]}`}
      aria-current={selected}
      aria-describedby="region-keys"
      data-badge={(!option && badgeOf(field)) || undefined}
      onFocus={select}
      onClick={select}
      onPointerDown={grab("middle")}
      onKeyDown={onKeyDown}
    >
      {selected &&
        HANDLES.map((grip) => (
          <span key={grip} class={`handle ${grip}`} onPointerDown={grab(grip)} />
        ))}
    </button>
  );
}

function cellsOf({ kind, cells }: Field): number {
  return (kind !== "choice" && cells) || 1;
}

function badgeOf({ role, number }: Field): string {
  return role === "more" ? "…" : number;
}
