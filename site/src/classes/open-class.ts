/** The class that this tab has open. Python changes it; this shows each change and stores it. */

import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { messageOf } from "../common/async";
import { openFile } from "../files/decoder";
import type { Source } from "../files/scan";
import type {
  ClassView,
  PilePage,
  Script,
  ScriptView,
  Submission,
} from "../python/types.generated";
import { notify } from "../state/problems";
import type { Commands, Queries } from "./desk";
import { ClassPage } from "./page";
import { saveSoon } from "./saving";
import * as storage from "./storage";
import { inWorker } from "./worker";

/** One script, with all that is known of it. */
export interface Row extends ScriptView {
  readonly id: string;
  readonly place: number;
  readonly stored: Submission;
  readonly script: Script;
  /** What the page numbers of `script` count. */
  readonly pages: readonly ClassPage[];
}

export interface Shown extends ClassView {
  readonly rows: readonly Row[];
}

export class OpenClass {
  readonly id: string;
  readonly inbox: readonly File[];
  readonly shown: Signal<Shown>;
  readonly started: Signal<boolean>;
  /** How many commands Python has yet to answer. */
  readonly pending = signal(0);
  readonly pile = computed(() => this.shown.value.classroom.scripts.flatMap(({ pages }) => pages));
  /** The pages of each scan, by its id. */
  readonly sources: Map<string, readonly Source[]>;
  readonly #pages = new Map<string, ClassPage>();
  readonly #readings: Map<string, storage.StoredReading>;

  /** The caller holds the class's lock. */
  static async load(id: string): Promise<OpenClass> {
    const { stored, readings } = await storage.loadClass(id);
    if (!stored) throw new Error("This class is not on this device.");
    const [view, sources] = await Promise.all([
      inWorker((api) => api.open(stored.classroom, readings)),
      openScans(stored),
      storage.dropUnusedScans(stored),
    ]);
    return new OpenClass(stored, readings, sources, view);
  }

  private constructor(
    stored: storage.StoredClass,
    readings: readonly storage.StoredReading[],
    sources: Map<string, readonly Source[]>,
    view: ClassView,
  ) {
    this.id = stored.id;
    this.inbox = stored.inbox ?? [];
    this.started = signal(stored.started);
    this.sources = sources;
    this.#readings = new Map(readings.map((each) => [facing(each), each]));
    this.shown = signal(this.#withRows(view, []));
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
      const view = await inWorker((api) => api.command(name, args));
      this.shown.value = this.#withRows(view, this.shown.peek().rows);
      if (view.changed) this.#save();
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

  page(stored: PilePage): ClassPage {
    return this.#pages.get(facing(stored)) ?? untracked(() => this.#makePage(stored));
  }

  #makePage(stored: PilePage): ClassPage {
    const page = new ClassPage(this.id, stored, this.#sourceOf(stored));
    const kept = this.#readings.get(facing(stored));
    this.#pages.set(facing(stored), page);
    batch(() => {
      page.reading.value = kept?.reading;
      page.reread.value = kept?.reread ?? false;
    });
    this.#follow(page);
    return page;
  }

  /** Readings and failures go to Python, and readings to the disk, as the queue lands them. */
  #follow(page: ClassPage): void {
    const { pileId: id, turns } = page;
    onChange(page.failure, (failure) => this.act("set_failure", id, turns, failure));
    onChange(page.reading, (reading) => {
      if (!reading) return;
      const stored = { id, turns, reading, reread: page.reread.peek() };
      saveSoon(facing(stored), () => storage.saveReading(this.id, stored));
      void this.act("set_reading", id, turns, JSON.stringify(reading));
    });
  }

  #sourceOf({ scan, index, name }: PilePage): Source {
    // A scan that no longer opens stands as an empty file, whose page fails when it is read.
    return this.sources.get(scan)?.[index] ?? { name, file: new File([], name), fileId: -1 };
  }

  #withRows(view: ClassView, before: readonly Row[]): Shown {
    const rows = view.classroom.scripts.map((stored, place): Row => {
      const news = view.scripts[place] as ScriptView;
      const script = (news.script ?? before.find(({ id }) => id === stored.id)?.script) as Script;
      const pages = stored.pages.filter(({ folded }) => !folded).map((page) => this.page(page));
      return { ...news, id: stored.id, place, stored, script, pages };
    });
    return { ...view, rows };
  }

  #save(): void {
    const { classroom } = this.shown.peek();
    const record = { id: this.id, classroom, started: this.started.peek() };
    saveSoon("class", () => storage.saveClass(record));
  }
}

function facing({ id, turns }: { id: string; turns: number }): string {
  return `${id}/${turns}`;
}

function onChange<T>(watched: Signal<T>, react: (value: T) => unknown): void {
  let seen = watched.peek();
  effect(() => {
    if (watched.value === seen) return;
    seen = watched.value;
    untracked(() => react(seen));
  });
}

async function openScans({ id, classroom }: storage.StoredClass) {
  const sources = new Map<string, readonly Source[]>();
  for (const { scan, name } of classroom.scripts.flatMap(({ pages }) => pages)) {
    if (sources.has(scan)) continue;
    try {
      sources.set(scan, await openFile(await storage.loadScan(id, scan)));
    } catch (error) {
      sources.set(scan, []);
      notify(`${name}: ${messageOf(error)}`);
    }
  }
  return sources;
}
