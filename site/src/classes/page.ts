import { signal } from "@preact/signals";
import { drawPage, drawThumbnail } from "../files/decoder";
import type { Picture, Source, Turns } from "../files/scan";
import type { PilePage } from "../python/types.generated";
import { ScriptPage } from "../state/page";
import type { ClassStore, PictureKey } from "./store";

type Size = PictureKey[2];

const DRAW = { page: drawPage, thumbnail: drawThumbnail };

/** A page of a class, one way up. Its pictures stay on the disk until they are looked at. */
export class ClassPage extends ScriptPage {
  readonly pileId: string;
  readonly thumbnail = signal<(Picture & { readonly url: string }) | undefined>();
  #store: ClassStore | undefined;
  /** Which way up each picture has been asked for. */
  readonly #wanted: Partial<Record<Size, Turns>> = {};

  constructor(store: ClassStore, { id, name, turns }: PilePage, source: Source) {
    super({ ...source, name }, turns % 4, turns > 0);
    this.pileId = id;
    this.#store = store;
  }

  override show(picture: Picture, facing = this.facing): void {
    void this.#keep("page", facing, picture);
    if (this.#wanted.page === undefined) return;
    this.#wanted.page = facing;
    super.show(picture);
  }

  keepThumbnail(picture: Picture): void {
    void this.#keep("thumbnail", this.turns, picture);
    if (this.#wanted.thumbnail === undefined) this.#showThumbnail(picture, this.turns);
  }

  async fetchPicture(): Promise<void> {
    const picture = await this.#fetchOnce("page");
    if (picture) super.show(picture);
  }

  async fetchThumbnail(): Promise<void> {
    const picture = await this.#fetchOnce("thumbnail");
    if (picture) this.#showThumbnail(picture, this.facing);
  }

  /** The stored copy where there can be one, since that takes no memory. */
  async load(size: Size, facing = this.facing): Promise<Picture> {
    const stored = () => this.#store?.loadPicture([this.pileId, facing, size]);
    const kept = await stored();
    if (kept) return kept;
    const drawn = await DRAW[size](this.source, facing);
    await this.#keep(size, facing, drawn);
    return (await stored()) ?? drawn;
  }

  /** Once its student has been deleted, nothing that is still under way may store it again. */
  discard(): void {
    this.#store = undefined;
    for (const shown of [this.picture.peek(), this.thumbnail.peek()]) {
      if (shown) URL.revokeObjectURL(shown.url);
    }
  }

  async #fetchOnce(size: Size): Promise<Picture | undefined> {
    const { facing } = this;
    if (this.#wanted[size] === facing) return undefined;
    this.#wanted[size] = facing;
    const picture = await this.load(size, facing).catch((error) => {
      this.#wanted[size] = undefined;
      throw error;
    });
    return this.#wanted[size] === facing ? picture : undefined;
  }

  #showThumbnail(picture: Picture, facing: Turns): void {
    this.#wanted.thumbnail = facing;
    this.thumbnail.value = { ...picture, url: URL.createObjectURL(picture.jpeg) };
  }

  /** A picture that cannot be stored is no loss: it is drawn again from the scan. */
  async #keep(size: Size, facing: Turns, picture: Picture): Promise<void> {
    await this.#store?.savePicture([this.pileId, facing, size], picture).catch(() => {});
  }
}
