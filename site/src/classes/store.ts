/** Where a class is kept: on this device's disk (storage.ts), or in this tab alone. */

import type { Picture, Turns } from "../files/scan";
import type { Classroom } from "../python/types.generated";

export interface StoredReading {
  /** Of its page. */
  readonly id: string;
  readonly turns: Turns;
  /** The id of the method that it was read by. */
  readonly method: string;
  /** A `Page`, as JSON. */
  readonly record: string;
  readonly reread: boolean;
}

export interface Contents {
  readonly classroom: Classroom;
  /** Whether the teacher has looked over the pile, and asked for it to be read. */
  readonly started: boolean;
  /** Files from the one-script page, until the class is first opened and takes them in. */
  readonly inbox?: readonly File[];
}

export interface Project {
  readonly classroom: Classroom;
  readonly readings: readonly StoredReading[];
  /** Its scans and the school's own reader, by their ids. */
  readonly files: ReadonlyMap<string, File>;
}

/** All that it takes to open a class. */
export interface Loaded extends Contents {
  readonly store: ClassStore;
  readonly readings: readonly StoredReading[];
}

export type PictureKey = [page: string, facing: Turns, size: "page" | "thumbnail"];

export interface ClassStore {
  readonly id: string;
  /** Whether the class outlasts this tab. */
  readonly lasts: boolean;
  saveClass(contents: Contents): Promise<void>;
  saveReading(reading: StoredReading): Promise<void>;
  saveFile(id: string, file: File): Promise<void>;
  loadFile(id: string): Promise<File>;
  savePicture(key: PictureKey, picture: Picture): Promise<void>;
  loadPicture(key: PictureKey): Promise<Picture | undefined>;
  /** Finds all that is stored and that `classroom` has no use for. Gives a way to delete it. */
  findUnused(classroom: Classroom): Promise<() => Promise<void>>;
  /** Refuses files that would fill the disk later, when there are marks to lose. */
  needRoom(files: readonly Blob[], pages: number): Promise<void>;
}

export function emptyProject(name: string): Project {
  const method = { id: "", language: "en", blank: null, reader: null } as const;
  const classroom = { name, scripts: [], paper: [], roster: null, errors: [], method, crf: null };
  return { classroom, readings: [], files: new Map() };
}

/** Of its pages and files. */
export function idsIn({ scripts, method }: Classroom): Set<string | undefined> {
  const pages = scripts.flatMap((script) => script.pages);
  return new Set([method.reader?.id, ...pages.flatMap((page) => [page.id, page.scan])]);
}

export function holdInMemory({ classroom, readings, files }: Project): Loaded {
  return { store: new MemoryStore(files), classroom, readings, started: readings.length > 0 };
}

/** The open class already holds its marks and readings, and pictures can be drawn again. */
class MemoryStore implements ClassStore {
  readonly id = crypto.randomUUID();
  readonly lasts = false;
  readonly #files: Map<string, File>;

  constructor(files: Project["files"]) {
    this.#files = new Map(files);
  }

  async saveClass(): Promise<void> {}
  async saveReading(): Promise<void> {}
  async savePicture(): Promise<void> {}
  async loadPicture(): Promise<undefined> {}
  async needRoom(): Promise<void> {}

  /** A copy, since the teacher's may be on a stick that is about to be pulled out. */
  async saveFile(id: string, file: File): Promise<void> {
    this.#files.set(id, new File([await new Response(file.stream()).blob()], file.name));
  }

  async loadFile(id: string): Promise<File> {
    return this.#files.get(id) as File;
  }

  async findUnused(classroom: Classroom): Promise<() => Promise<void>> {
    const used = idsIn(classroom);
    const unused = [...this.#files.keys()].filter((id) => !used.has(id));
    return async () => {
      for (const id of unused) this.#files.delete(id);
    };
  }
}
