/** The class that this tab has open. Python changes it; this shows each change and stores it. */

import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { messageOf } from "../common/async";
import { openFile } from "../files/decoder";
import type { Source } from "../files/scan";
import type { ClassNews, PilePage } from "../python/types.generated";
import { notify } from "../state/problems";
import type { Whole } from "./class.worker";
import type { Commands, Queries } from "./desk";
import { ClassPage } from "./page";
import { type Shown, withNews } from "./rows";
import { saveSoon } from "./saving";
import type { ClassStore, Loaded, StoredReading } from "./store";
import { inWorker, openInWorker } from "./worker";

export class OpenClass {
  readonly store: ClassStore;
  readonly inbox: readonly File[];
  readonly shown: Signal<Shown>;
  readonly started: Signal<boolean>;
  /** How many commands Python has yet to answer. */
  readonly pending = signal(0);
  /** Whether there are changes that no project file has. */
  readonly changed = signal(false);
  readonly pile = computed(() => this.shown.value.classroom.scripts.flatMap(({ pages }) => pages));
  /** The pages of each scan, by its id. */
  readonly sources: Map<string, readonly Source[]>;
  /** The school's own readers, by their ids. */
  readonly readers: Map<string, File>;
  readonly #pages = new Map<string, ClassPage>();
  readonly #readings: Map<string, StoredReading>;
  #catchingUp = false;

  static async load(loaded: Loaded): Promise<OpenClass> {
    const { classroom, readings } = loaded;
    let open: OpenClass | undefined;
    const [news, files] = await Promise.all([
      openInWorker(() => (open ? open.#whole() : { classroom, readings, failures: [] })),
      openFilesOf(loaded),
    ]);
    open = new OpenClass(loaded, files, news);
    return open;
  }

  private constructor(loaded: Loaded, files: OpenFiles, news: ClassNews) {
    this.store = loaded.store;
    this.inbox = loaded.inbox ?? [];
    this.started = signal(loaded.started);
    this.sources = files.sources;
    this.readers = files.readers;
    this.#readings = new Map(loaded.readings.map((each) => [facing(each), each]));
    this.shown = signal(withNews(undefined, news, (...page) => this.page(...page)));
    if (news.is_behind) void this.#catchUp();
  }

  get canUndo(): boolean {
    return this.shown.value.can_undo;
  }

  get canRedo(): boolean {
    return this.shown.value.can_redo;
  }

  undo(): void {
    void this.act("undo");
  }

  redo(): void {
    void this.act("redo");
  }

  start(): void {
    this.started.value = true;
    this.#save();
  }

  /** Rejects with a message for the teacher, and then nothing has changed. */
  async attempt<Name extends keyof Commands>(name: Name, ...args: Commands[Name]): Promise<void> {
    this.pending.value = this.pending.peek() + 1;
    try {
      const news = await inWorker((api) => api.command(name, args));
      this.#show(news);
      if (news.is_behind) void this.#catchUp();
    } finally {
      this.pending.value -= 1;
    }
  }

  /** As `attempt`, with any failure put in a notice. */
  act<Name extends keyof Commands>(name: Name, ...args: Commands[Name]): Promise<void> {
    return this.attempt(name, ...args).catch((error) => notify(messageOf(error)));
  }

  ask<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>> {
    return inWorker((api) => api.query(name, args));
  }

  /** Readies a script for an edit. Any failure is the edit's to report. */
  prepare(script: string): void {
    this.ask("prepare", script).catch(() => {});
  }

  page(stored: PilePage, method = this.shown.peek().classroom.method.id): ClassPage {
    const key = `${stored.scan}/${facing({ ...stored, method })}`;
    if (!this.#pages.has(key)) untracked(() => this.#pages.set(key, this.#make(stored, method)));
    return this.#pages.get(key) as ClassPage;
  }

  /** Deletes all that the class no longer has, from this tab and from the disk. */
  async dropUnused(): Promise<void> {
    const { classroom } = this.shown.peek();
    const pile = this.pile.peek();
    const pages = new Set(pile.map((stored) => this.page(stored)));
    for (const page of this.#pages.values()) if (!pages.has(page)) page.discard();
    keepOnly(this.#pages, (_, page) => pages.has(page));
    const facings = new Set(pile.map((page) => facing({ ...page, method: classroom.method.id })));
    keepOnly(this.#readings, (key) => facings.has(key));
    const scans = new Set(pile.map(({ scan }) => scan));
    keepOnly(this.sources, (scan) => scans.has(scan));
    const drop = await this.store.findUnused(classroom);
    // The stored class needs its old scans until the new one has taken its place.
    await saveSoon(crypto.randomUUID(), () => this.#write().then(drop));
  }

  /** Scripts are lined up one at a time, and the teacher's commands go in between. */
  async #catchUp(): Promise<void> {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    try {
      let news: ClassNews;
      do {
        news = await inWorker((api) => api.command("catch_up", []));
        this.#show(news);
      } while (news.is_behind);
    } catch (error) {
      notify(messageOf(error));
    } finally {
      this.#catchingUp = false;
    }
  }

  #show(news: ClassNews): void {
    this.shown.value = withNews(this.shown.peek(), news, (...page) => this.page(...page));
    if (news.changed) this.#save();
  }

  #make(stored: PilePage, method: string): ClassPage {
    const { id, turns, scan, index, name } = stored;
    // A scan that no longer opens stands as an empty file, whose page fails when it is read.
    const lost = { name, path: "", file: new File([], name), fileId: -1 };
    const page = new ClassPage(this.store, stored, this.sources.get(scan)?.[index] ?? lost);
    const key = facing({ id, turns, method });
    const kept = this.#readings.get(key);
    batch(() => {
      page.reading.value = kept && JSON.parse(kept.record);
      page.reread.value = kept?.reread ?? false;
    });
    onChange(page.failure, (failure) => this.act("set_failure", id, turns, method, failure));
    onChange(page.reading, (reading) => {
      const record = JSON.stringify(reading);
      this.#readings.set(key, { id, turns, method, record, reread: page.reread.peek() });
      this.changed.value = true;
      void saveSoon(key, () => this.#writeReading(key));
      void this.act("set_reading", id, turns, method, record);
    });
    return page;
  }

  /** What a fresh worker needs, if this one dies. */
  #whole(): Whole {
    const { classroom } = this.shown.peek();
    const failures = this.pile.peek().flatMap((stored): Commands["set_failure"][] => {
      const failure = this.page(stored).failure.peek();
      return failure ? [[stored.id, stored.turns, classroom.method.id, failure]] : [];
    });
    return { classroom, readings: [...this.#readings.values()], failures };
  }

  #save(): void {
    this.changed.value = true;
    void saveSoon("class", () => this.#write());
  }

  #write(): Promise<void> {
    const { classroom } = this.shown.peek();
    return this.store.saveClass({ classroom, started: this.started.peek() });
  }

  async #writeReading(key: string): Promise<void> {
    const reading = this.#readings.get(key);
    if (reading) await this.store.saveReading(reading);
  }
}

function facing({ id, turns, method }: { id: string; turns: number; method: string }): string {
  return `${id}/${turns}/${method}`;
}

function keepOnly<T>(map: Map<string, T>, isKept: (key: string, value: T) => boolean): void {
  for (const [key, value] of map) if (!isKept(key, value)) map.delete(key);
}

function onChange<T>(watched: Signal<T>, react: (value: T) => unknown): void {
  let seen = watched.peek();
  effect(() => {
    if (watched.value === seen) return;
    seen = watched.value;
    untracked(() => react(seen));
  });
}

type OpenFiles = Pick<OpenClass, "sources" | "readers">;

async function openFilesOf({ store, classroom }: Loaded): Promise<OpenFiles> {
  const sources = new Map<string, readonly Source[]>();
  for (const { scan, name } of classroom.scripts.flatMap(({ pages }) => pages)) {
    if (sources.has(scan)) continue;
    try {
      sources.set(scan, await openFile(await store.loadFile(scan)));
    } catch (error) {
      sources.set(scan, []);
      notify(`${name}: ${messageOf(error)}`);
    }
  }
  const readers = new Map<string, File>();
  const { reader } = classroom.method;
  if (reader) readers.set(reader.id, new File([await store.loadFile(reader.id)], reader.name));
  return { sources, readers };
}
