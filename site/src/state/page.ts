import { signal } from "@preact/signals";
import type { Picture, Source, Turns } from "../files/scan";
import type { Page, Piece } from "../python/types.generated";

export interface Task {
  readonly kind: "draft" | "careful";
  readonly cancel: () => void;
}

let pagesMade = 0;

/** A page of the script, one way up. It holds a JPEG and the reading, never the pixels. */
export class ScriptPage {
  readonly id = pagesMade++;
  readonly source: Source;
  readonly turns: Turns;
  /** Whether the teacher chose which way up it is, so that the pipeline must leave it so. */
  readonly upright: boolean;

  /** A thumbnail at first, and the full page once it has been decoded for reading. */
  readonly picture = signal<(Picture & { readonly url: string }) | undefined>();
  readonly reading = signal<Page | undefined>();
  readonly task = signal<Task | undefined>();
  /** How far its task has got, from 0 to 1, once that is known. */
  readonly progress = signal<number | undefined>();
  /** Whether its second reading is over. */
  readonly reread = signal(false);
  /** Whether the teacher has cancelled what was left to do on it. */
  readonly stopped = signal(false);
  readonly failure = signal<string | undefined>();

  constructor(source: Source, turns: Turns = 0, upright = turns !== 0) {
    this.source = source;
    this.turns = turns;
    this.upright = upright;
  }

  get name(): string {
    return this.source.name;
  }

  /** The turns from its file to its reading's coordinates: the teacher's, then the pipeline's. */
  get facing(): Turns {
    return (this.turns + (this.reading.value?.turns ?? 0)) % 4;
  }

  /** Whether it has been read and has no ink, like the back of a sheet. */
  get isEmpty(): boolean {
    const reading = this.reading.value;
    return reading !== undefined && reading.lines.length + reading.figures.length === 0;
  }

  /** Whether it has handwriting that no model on this device could read. */
  get awaitsReader(): boolean {
    return this.#hasPieceBy("none");
  }

  /** Whether a second reading has anything to look at: a typed page has not. */
  get awaitsSecondLook(): boolean {
    return !this.reread.value && this.#hasPieceBy("draft");
  }

  /** `_facing` is how the picture is turned, for a page that stores its pictures. */
  show(picture: Picture, _facing: Turns = this.facing): void {
    const before = this.picture.peek();
    this.picture.value = { ...picture, url: URL.createObjectURL(picture.jpeg) };
    if (before) URL.revokeObjectURL(before.url);
  }

  #hasPieceBy(reader: Piece["reader"]): boolean {
    const lines = this.reading.value?.lines ?? [];
    return lines.some((line) => line.pieces.some((piece) => piece.reader === reader));
  }
}
