import { signal } from "@preact/signals";
import { lazy } from "../common/async";
import { drawPage, drawThumbnail } from "../files/decoder";
import type { Picture, Source } from "../files/scan";
import type { PilePage } from "../python/types.generated";
import { ScriptPage } from "../state/page";
import { loadPicture, type PictureKey, savePicture } from "./storage";

type Size = PictureKey[3];

/** A page of a class, one way up. Its pictures stay on the disk until they are looked at. */
export class ClassPage extends ScriptPage {
  readonly pileId: string;
  readonly thumbnail = signal<(Picture & { readonly url: string }) | undefined>();
  readonly #classId: string;

  constructor(classId: string, { id, name, turns }: PilePage, source: Source) {
    super({ ...source, name }, turns);
    this.pileId = id;
    this.#classId = classId;
  }

  override show(picture: Picture): void {
    super.show(picture);
    this.#keep("page", picture);
  }

  showThumbnail(picture: Picture): void {
    this.#showThumbnail(picture);
    this.#keep("thumbnail", picture);
  }

  readonly fetchPicture = lazy(async () => {
    if (this.picture.peek()) return;
    const kept = await loadPicture(this.#key("page"));
    if (kept) super.show(kept);
    else this.show(await drawPage(this.source, this.turns));
  });

  readonly fetchThumbnail = lazy(async () => {
    if (this.thumbnail.peek()) return;
    const kept = await loadPicture(this.#key("thumbnail"));
    if (kept) this.#showThumbnail(kept);
    else this.showThumbnail(await drawThumbnail(this.source, this.turns));
  });

  #showThumbnail(picture: Picture): void {
    if (this.thumbnail.peek()) return;
    this.thumbnail.value = { ...picture, url: URL.createObjectURL(picture.jpeg) };
  }

  /** A picture that cannot be stored is no loss: it is drawn again from the scan. */
  #keep(size: Size, picture: Picture): void {
    savePicture(this.#key(size), picture).catch(() => {});
  }

  #key(size: Size): PictureKey {
    return [this.#classId, this.pileId, this.turns, size];
  }
}
