/** Classes on this device's disk. Only the tab that holds a class's lock writes to it. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { lazy, messageOf } from "../common/async";
import { megabytes } from "../common/wording";
import type { Picture, Turns } from "../files/scan";
import { keepNothing } from "../offline/keeping";
import type { Classroom } from "../python/types.generated";
import type { Setup } from "../state/setup";
import {
  type ClassStore,
  type Contents,
  emptyProject,
  idsIn,
  type Loaded,
  type PictureKey,
  type Project,
  type StoredReading,
} from "./store";

export interface StoredClass extends Contents {
  readonly id: string;
  readonly savedAt: number;
}

interface Schema extends DBSchema {
  classes: { key: string; value: StoredClass };
  files: { key: [classId: string, file: string]; value: File };
  readings: {
    key: [classId: string, page: string, turns: Turns, method: string];
    value: StoredReading;
  };
  pictures: { key: [classId: string, ...PictureKey]; value: Picture };
}

/** Other sites may share our origin, so the database and the locks carry our name. */
const NAME = "inkpair-classes";
const PARTS = ["files", "readings", "pictures"] as const;
/** What a page's pictures and reading take, generously, in bytes. */
const PAGE_BYTES = 1e6;

const database = lazy(() =>
  openDB<Schema>(NAME, 1, {
    upgrade(db) {
      db.createObjectStore("classes", { keyPath: "id" });
      for (const part of PARTS) db.createObjectStore(part);
    },
  }),
);

/** To open the database would be to make one. */
const hasDatabase = async () => (await indexedDB.databases()).some(({ name }) => name === NAME);

/** Arrays sort after every string, so this spans all the keys that start with the class's id. */
const within = (classId: string) => IDBKeyRange.bound([classId], [classId, []]);

export async function listClasses(): Promise<StoredClass[]> {
  const all = (await hasDatabase()) ? await (await database()).getAll("classes") : [];
  return all.toSorted((a, b) => b.savedAt - a.savedAt);
}

/** The caller holds the class's lock. */
export async function loadClass(id: string): Promise<Loaded> {
  const stored = (await hasDatabase()) && (await (await database()).get("classes", id));
  if (!stored) throw new Error("This class is not on this device.");
  const store = new DiskStore(id);
  // What was taken out of the class stayed for as long as that could be undone.
  await (await store.findUnused(stored.classroom))();
  return { ...stored, store, readings: await (await database()).getAll("readings", within(id)) };
}

/** All of it is stored, or none. Gives the new class's id. */
export async function storeClass(project: Project, inbox: readonly File[] = []): Promise<string> {
  const { classroom, readings, files } = project;
  const id = crypto.randomUUID();
  const pages = classroom.scripts.flatMap((script) => script.pages).length;
  await new DiskStore(id).needRoom([...files.values(), ...inbox], pages);
  // Asks the browser not to clear classes when the disk runs low, or after a week unused.
  void navigator.storage.persist();
  const change = (await database()).transaction(["classes", ...PARTS], "readwrite");
  const record = { id, classroom, inbox, started: readings.length > 0, savedAt: Date.now() };
  await Promise.all([
    change.done,
    change.objectStore("classes").add(record),
    ...[...files].map(([file, content]) => change.objectStore("files").add(content, [id, file])),
    ...readings.map((each) => change.objectStore("readings").add(each, keyOf(id, each))),
  ]).catch((error) => Promise.reject(new Error(storageProblem(change.error ?? error))));
  return id;
}

/** For the one-script page, whose files reach a class by way of the disk. */
export async function createEmptyClass(
  name: string,
  inbox: readonly File[],
  { language, blank, reader: file }: Setup,
): Promise<string> {
  if (keepNothing.peek()) {
    throw new Error("this device keeps nothing. Choose “Mark a class”, and add the scans there.");
  }
  const empty = emptyProject(name);
  const reader = file ? { name: file.name, id: crypto.randomUUID() } : null;
  const method = { id: crypto.randomUUID(), language, blank: blank ?? null, reader };
  const files = new Map(reader && file ? [[reader.id, file]] : []);
  return storeClass({ ...empty, classroom: { ...empty.classroom, method }, files }, inbox);
}

export function addressOf(classId: string): string {
  return `classes.html?${new URLSearchParams({ class: classId })}`;
}

export function deleteClass(id: string): Promise<void> {
  return navigator.locks.request(`${NAME}/${id}`, { ifAvailable: true }, async (lock) => {
    if (!lock) throw new Error("This class is open in another tab. Close that one first.");
    const change = (await database()).transaction(["classes", ...PARTS], "readwrite");
    await Promise.all([
      change.objectStore("classes").delete(id),
      ...PARTS.map((part) => change.objectStore(part).delete(within(id))),
      change.done,
    ]);
  });
}

/** Resolves once this tab has the class, which it then keeps until it closes. */
export function lockClass(id: string, onWaiting: () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const hold = () => new Promise<never>(() => resolve());
    const wait = () => {
      onWaiting();
      return navigator.locks.request(`${NAME}/${id}`, hold);
    };
    navigator.locks
      .request(`${NAME}/${id}`, { ifAvailable: true }, (lock) => (lock ? hold() : wait()))
      .catch(reject);
  });
}

export function storageProblem(error: unknown): string {
  const remedy = "Delete an old class, or other files on this device.";
  return isFull(error) ? `This device’s storage is full. ${remedy}` : messageOf(error);
}

class DiskStore implements ClassStore {
  readonly id: string;
  readonly lasts = true;
  #keepsPictures = true;

  constructor(id: string) {
    this.id = id;
  }

  saveClass(contents: Contents): Promise<void> {
    return this.#write(async (db) => {
      const change = db.transaction("classes", "readwrite", { durability: "strict" });
      const record = { ...contents, id: this.id, savedAt: Date.now() };
      await Promise.all([change.done, change.store.put(record)]);
    });
  }

  saveReading(reading: StoredReading): Promise<void> {
    return this.#write((db) => db.put("readings", reading, keyOf(this.id, reading)));
  }

  saveFile(id: string, file: File): Promise<void> {
    return this.#write((db) => db.put("files", file, [this.id, id]));
  }

  async loadFile(id: string): Promise<File> {
    const file = await (await database()).get("files", [this.id, id]);
    if (!file) throw new Error("a file is missing from this device’s storage.");
    return file;
  }

  async savePicture(key: PictureKey, { jpeg, gain }: Picture): Promise<void> {
    const db = await database();
    if (this.#keepsPictures) await db.put("pictures", { jpeg, gain }, [this.id, ...key]);
  }

  async loadPicture(key: PictureKey): Promise<Picture | undefined> {
    return (await database()).get("pictures", [this.id, ...key]);
  }

  async findUnused(classroom: Classroom): Promise<() => Promise<void>> {
    const db = await database();
    const used = idsIn(classroom);
    const unused: [(typeof PARTS)[number], IDBKeyRange][] = [];
    for (const part of PARTS) {
      for (const key of await db.getAllKeys(part, within(this.id))) {
        const isOutdated = part === "readings" && key[3] !== classroom.method.id;
        if (isOutdated || !used.has(key[1])) unused.push([part, IDBKeyRange.only(key)]);
      }
    }
    return async () => {
      const change = db.transaction(PARTS, "readwrite");
      const deleted = unused.map(([part, key]) => change.objectStore(part).delete(key));
      await Promise.all([change.done, ...deleted]);
    };
  }

  async needRoom(files: readonly Blob[], pages: number): Promise<void> {
    const needed = files.reduce((sum, file) => sum + file.size, pages * PAGE_BYTES);
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    if (needed > quota - usage) {
      throw new Error(
        `This device is too full: these scans need ${megabytes(needed)}, and the browser has ` +
          `${megabytes(Math.max(quota - usage, 0))} left. Delete an old class or other files.`,
      );
    }
  }

  /** On a full disk, pictures make way for work: they can be drawn again from the scans. */
  async #write(put: (db: IDBPDatabase<Schema>) => Promise<unknown>): Promise<void> {
    const db = await database();
    try {
      await put(db);
    } catch (error) {
      if (!isFull(error) || !this.#keepsPictures) throw error;
      this.#keepsPictures = false;
      await db.clear("pictures");
      await put(db);
    }
  }
}

function keyOf(classId: string, { id, turns, method }: StoredReading): Schema["readings"]["key"] {
  return [classId, id, turns, method];
}

function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}
