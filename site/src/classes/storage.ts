/** Classes on this device. Only the tab that holds a class's lock writes to it. */

import { type DBSchema, openDB } from "idb";
import { lazy, messageOf } from "../common/async";
import { megabytes } from "../common/wording";
import type { Picture, Turns } from "../files/scan";
import type { Classroom, Page } from "../python/types.generated";

export interface StoredClass {
  readonly id: string;
  readonly classroom: Classroom;
  /** Whether the teacher has looked over the pile, and asked for it to be read. */
  readonly started: boolean;
  readonly savedAt: number;
  /** Files from the one-script page, until the class is first opened and takes them in. */
  readonly inbox?: readonly File[];
}

export interface StoredReading {
  readonly id: string;
  readonly turns: Turns;
  readonly reading: Page;
  readonly reread: boolean;
}

export interface Project {
  readonly classroom: Classroom;
  readonly readings: readonly StoredReading[];
  readonly scans: ReadonlyMap<string, File>;
}

export type PictureKey = [classId: string, page: string, turns: Turns, size: "page" | "thumbnail"];

interface Schema extends DBSchema {
  classes: { key: string; value: StoredClass };
  scans: { key: [classId: string, scan: string]; value: File };
  readings: { key: [classId: string, page: string, turns: Turns]; value: StoredReading };
  pictures: { key: PictureKey; value: Picture };
}

/** Other sites may share our origin, so the database and the locks carry our name. */
const NAME = "inkpair-classes";
const PARTS = ["scans", "readings", "pictures"] as const;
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

/** Arrays sort after every string, so this spans all the keys that start with the class's id. */
const within = (classId: string) => IDBKeyRange.bound([classId], [classId, []]);

export async function listClasses(): Promise<StoredClass[]> {
  return (await (await database()).getAll("classes")).toSorted((a, b) => b.savedAt - a.savedAt);
}

export async function loadClass(id: string) {
  const db = await database();
  return { stored: await db.get("classes", id), readings: await db.getAll("readings", within(id)) };
}

export async function saveClass(record: Omit<StoredClass, "savedAt">): Promise<void> {
  const change = (await database()).transaction("classes", "readwrite", { durability: "strict" });
  await Promise.all([change.store.put({ ...record, savedAt: Date.now() }), change.done]);
}

/** All of it is stored, or none. */
export async function importClass({ classroom, readings, scans }: Project): Promise<string> {
  const id = crypto.randomUUID();
  await needRoom([...scans.values()], classroom.scripts.flatMap(({ pages }) => pages).length);
  const change = (await database()).transaction(["classes", ...PARTS], "readwrite");
  const record = { id, classroom, started: readings.length > 0, savedAt: Date.now() };
  await Promise.all([
    change.objectStore("classes").add(record),
    ...[...scans].map(([scan, file]) => change.objectStore("scans").add(file, [id, scan])),
    ...readings.map((each) => change.objectStore("readings").add(each, [id, each.id, each.turns])),
    change.done,
  ]);
  return id;
}

/** Gives the new class's id. */
export async function createEmptyClass(name: string, inbox: readonly File[] = []): Promise<string> {
  const id = crypto.randomUUID();
  const classroom = { name, scripts: [], paper: [], roster: null, errors: [] };
  await needRoom(inbox, 0);
  await saveClass({ id, classroom, started: false, inbox });
  return id;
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

export async function saveScan(classId: string, scan: string, file: File): Promise<void> {
  await (await database()).put("scans", file, [classId, scan]);
}

export async function loadScan(classId: string, scan: string): Promise<File> {
  const file = await (await database()).get("scans", [classId, scan]);
  if (!file) throw new Error("a scan is missing from this device’s storage.");
  return file;
}

/** Scans that were taken out of the class stay for as long as that can be undone. */
export async function dropUnusedScans({ id, classroom }: StoredClass): Promise<void> {
  const pages = classroom.scripts.flatMap((script) => script.pages);
  const used = new Set(pages.flatMap((page) => [page.id, page.scan]));
  const db = await database();
  for (const part of PARTS) {
    const unused = (await db.getAllKeys(part, within(id))).filter((key) => !used.has(key[1]));
    await Promise.all(unused.map((key) => db.delete(part, key)));
  }
}

export async function saveReading(classId: string, reading: StoredReading): Promise<void> {
  await (await database()).put("readings", reading, [classId, reading.id, reading.turns]);
}

export async function savePicture(key: PictureKey, { jpeg, gain }: Picture): Promise<void> {
  await (await database()).put("pictures", { jpeg, gain }, key);
}

export async function loadPicture(key: PictureKey): Promise<Picture | undefined> {
  return (await database()).get("pictures", key);
}

/** Refuses files that would fill the disk later, when there are marks to lose. */
export async function needRoom(files: readonly Blob[], pages: number): Promise<void> {
  const needed = files.reduce((sum, file) => sum + file.size, pages * PAGE_BYTES);
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  if (needed > quota - usage) {
    throw new Error(
      `This device is too full: these scans need ${megabytes(needed)}, and the browser has ` +
        `${megabytes(Math.max(quota - usage, 0))} left. Delete an old class or other files.`,
    );
  }
}

export function storageProblem(error: unknown): string {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  return full ? "This device’s storage is full." : messageOf(error);
}
