/** A blank while its regions are being edited. Every change can be undone. */

import { batch, computed, signal } from "@preact/signals";
import type { Blank, BlankPage, Box, Field } from "../python/types.generated";
import { History } from "../state/history";
import { type Grip, holdsCentre, type Point, pulled, readsBefore } from "./boxes";
import { optionLetter, plainField, pullField, pullOption, tidied, withOption } from "./fields";

/** A region, or one of its options, by indices from 0. */
export interface Place {
  readonly page: number;
  readonly field: number;
  readonly option?: number;
}

type Describe = (page: BlankPage, box: Box) => Promise<Field>;

/** A region that is added and not drawn, in page widths: about one line of writing. */
const NEW_REGION = { left: 0.1, width: 0.4, height: 0.05, gap: 0.015 };

export class Layout {
  readonly history: History<Blank>;
  /** Whether the next drag draws, even with a finger or over another region. */
  readonly drawing = signal(false);
  /** A new object at each choice, even of the same place. */
  readonly chosen = signal<Place | undefined>();
  readonly #first: Blank;
  readonly #describe: Describe;

  /** An undo may have taken away what was chosen. */
  readonly selected = computed(() => {
    const place = this.chosen.value;
    const field = place && this.pages[place.page]?.fields[place.field];
    if (!place || !field) return undefined;
    const isThere = field.kind === "choice" && field.options[place.option ?? -1];
    return { place: isThere ? place : { page: place.page, field: place.field }, field };
  });

  constructor(blank: Blank, describe: Describe) {
    this.history = new History(blank);
    this.#first = blank;
    this.#describe = describe;
  }

  get pages(): readonly BlankPage[] {
    return this.history.present.value.pages;
  }

  /** The very blank that it started from, if nothing differs, so that no page is read again. */
  get result(): Blank {
    const pages = this.pages.map((page) => ({ ...page, fields: page.fields.map(tidied) }));
    const [now, before] = [pages, this.#first.pages].map((some) =>
      JSON.stringify(some.map(({ fields }) => fields.map(tidied))),
    );
    return now === before ? this.#first : { pages };
  }

  select(place: Place | undefined): void {
    this.chosen.value = place;
  }

  /** A box in the selected choice is one more of its options. Any other is a new region. */
  async draw(page: number, box: Box): Promise<void> {
    this.drawing.value = false;
    const { place, field } = this.selected.value ?? {};
    if (place?.page === page && field?.kind === "choice" && holdsCentre(field.box, box)) {
      return this.#addOption(place, field, box);
    }
    return this.#addField(page, box);
  }

  /** Puts a region at a height on a page, for the teacher to move and resize. */
  addRegion(page: number, top: number): Promise<void> {
    const sheet = this.#page(page);
    const { left, width, height, gap } = NEW_REGION;
    const box: Box = [0, 0, Math.round(width * sheet.width), Math.round(height * sheet.width)];
    const corner: Point = [left * sheet.width, top + gap * sheet.width];
    return this.#addField(page, pulled(box, "middle", corner, sheet));
  }

  /** The new option carries on the row or column of the last two. */
  addOption(place: Place, field: Field): void {
    const sheet = this.#page(place.page);
    const [left, top, right, bottom] = field.box;
    const [last, before] = field.options.map(({ box }) => box).toReversed();
    const high = Math.min(bottom - top, NEW_REGION.height * sheet.width);
    const first: Box = [left, top, left + (right - left) / 4, top + high];
    const step: Point = !last
      ? [0, 0]
      : before
        ? [last[0] - before[0], last[1] - before[1]]
        : [last[2] - last[0], 0];
    this.#addOption(place, field, pulled(last ?? first, "middle", step, sheet));
  }

  change(place: Place, field: Field, gesture?: unknown): void {
    this.#changeFields(place.page, (fields) => fields.with(place.field, field), gesture);
  }

  /** Moves or resizes what is at `place`. `from` is its region as it was when the pull began. */
  pull(place: Place, from: Field, grip: Grip, by: Point, gesture: unknown): void {
    const sheet = this.#page(place.page);
    const index = place.option ?? -1;
    const option = from.options[index];
    const field = option
      ? withOption(from, index, pullOption(option, grip, by, sheet))
      : pullField(from, grip, by, sheet);
    this.change(place, field, gesture);
  }

  remove({ page, field: index, option }: Place): void {
    const without = (fields: readonly Field[]) =>
      fields.flatMap((field, at) => {
        if (at !== index) return field;
        return option === undefined
          ? []
          : { ...field, options: field.options.toSpliced(option, 1) };
      });
    batch(() => {
      this.#changeFields(page, without);
      this.select(option === undefined ? undefined : { page, field: index });
    });
  }

  /** The order of regions is that of their pairs. */
  reorder({ page, field: from }: Place, field: Field, to: number): void {
    batch(() => {
      this.#changeFields(page, (fields) => fields.toSpliced(from, 1).toSpliced(to, 0, field));
      this.select({ page, field: to });
    });
  }

  /** The region is there at once. Its name follows, unless the teacher has got there first. */
  async #addField(page: number, box: Box): Promise<void> {
    const sheet = this.#page(page);
    const drawn = plainField(box);
    const at = sheet.fields.findLastIndex((field) => readsBefore(field.box, box)) + 1;
    batch(() => {
      this.#changeFields(page, (fields) => fields.toSpliced(at, 0, drawn), drawn);
      this.select({ page, field: at });
    });
    const described = await this.#describe(sheet, box);
    const field = this.#page(page).fields.indexOf(drawn);
    if (field >= 0) this.change({ page, field }, described, drawn);
  }

  #addOption(place: Place, field: Field, box: Box): void {
    const option = field.options.length;
    batch(() => {
      this.change(
        place,
        withOption(field, option, { text: optionLetter(option), box, target: null }),
      );
      this.select({ ...place, option });
    });
  }

  #changeFields(
    page: number,
    update: (fields: readonly Field[]) => readonly Field[],
    gesture?: unknown,
  ): void {
    const sheet = this.#page(page);
    const pages = this.pages.with(page, { ...sheet, fields: update(sheet.fields) });
    this.history.change(() => ({ pages }), gesture);
  }

  #page(index: number): BlankPage {
    return this.pages[index] as BlankPage;
  }
}

export function keyOf({ page, field, option }: Place): string {
  return [page, field, option].join("-");
}
