/** The slow work on a class: taking files in, a glance at each page, and then reading. */

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { messageOf } from "../common/async";
import { until } from "../common/until";
import { count } from "../common/wording";
import { glanceAt, openFile } from "../files/decoder";
import { openFiles } from "../files/open";
import type { Cut, Fingerprint, Method, NewPage, Page } from "../python/types.generated";
import { ScriptPage } from "../state/page";
import { notify } from "../state/problems";
import { readingStatus, type Status } from "../state/progress";
import { keepReading } from "../state/queue";
import type { Setup } from "../state/setup";
import type { OpenClass } from "./open-class";
import type { ClassPage } from "./page";
import { saving } from "./saving";
import { storageProblem } from "./storage";
import { inWorker } from "./worker";

/** Where new pages go: each file is a script unless this says otherwise. */
type Destination = { script: string } | { insteadOf: string };

/** Fingerprints reach Python in this many batches. Each sends the unsplit pile back whole. */
const GLANCE_BATCHES = 32;

export class ClassWork {
  readonly #open: OpenClass;
  /** How many handfuls of files are still being stored. */
  readonly opening = signal(0);
  /** Scans of the question paper, while they are read. They go before the scripts. */
  readonly #paper = signal<readonly ScriptPage[]>([]);

  readonly unseen = steadyList(() =>
    this.#open.pile.value
      .filter(({ fingerprint }) => !fingerprint)
      .map((stored) => this.#open.page(stored))
      .filter((page) => !page.failure.value),
  );

  /** First pages lead, since they carry the names, and give every script an answer to mark. */
  readonly pages = steadyList((): readonly ScriptPage[] => {
    const rows = this.#open.started.value ? this.#open.shown.value.rows : [];
    const unseen = new Set(this.unseen.value);
    const placed = rows.flatMap(({ pages }) => pages.map((page, place) => ({ page, place })));
    const ordered = placed.toSorted((a, b) => a.place - b.place).map(({ page }) => page);
    return [...this.#paper.value, ...ordered.filter((page) => !unseen.has(page))];
  });

  readonly hasUnread = computed(() =>
    this.#open.shown.value.rows.some(({ pages }) => pages.some((page) => !page.reading.value)),
  );

  readonly setup = computed((): Setup => {
    const { language, blank, reader } = this.#method.value;
    const file = reader ? this.#open.readers.get(reader.id) : undefined;
    return { language, blank: blank ?? undefined, reader: file };
  });

  readonly status = computed((): Status => {
    const unseen = this.unseen.value.length;
    if (this.opening.value > 0) return { state: "busy", text: "Opening your files…" };
    if (unseen > 0) return { state: "busy", text: `Sorting, ${count(unseen, "page")} to go…` };
    return this.#reading.value ?? this.#restingStatus();
  });

  readonly #reading = computed(() => readingStatus(this.pages.value));
  readonly #method = computed(() => this.#open.shown.value.classroom.method);

  /** Whether Python has yet to line up a page that has been read. */
  readonly #behind = computed(() => this.#open.shown.value.rows.some((row) => !row.finished));

  constructor(open: OpenClass) {
    this.#open = open;
  }

  begin(): void {
    const knownWords = () => {
      const { paper_words, rows } = this.#open.shown.peek();
      return [...new Set([...paper_words, ...rows.flatMap(({ words }) => words)])];
    };
    keepReading({ pages: this.pages, knownWords, setup: () => this.setup.peek() });
    this.#keepGlancing();
    if (this.#open.inbox.length > 0) void this.addFiles(this.#open.inbox);
  }

  async addFiles(files: readonly File[], destination?: Destination): Promise<void> {
    this.opening.value += 1;
    try {
      const { pages, refused } = await this.#store(files);
      await this.#place(pages, refused, destination);
    } catch (error) {
      notify(storageProblem(error));
    } finally {
      this.opening.value -= 1;
    }
  }

  /** Every page is then read again, unless this is undone. */
  async changeSetup({ language, blank, reader: file }: Setup): Promise<void> {
    let { reader } = this.#method.peek();
    if (file && file !== this.setup.peek().reader) {
      reader = { name: file.name, id: crypto.randomUUID() };
      await this.#open.store.saveFile(reader.id, file);
      this.#open.readers.set(reader.id, file);
    }
    const id = crypto.randomUUID();
    const method: Method = { id, language, blank: blank ?? null, reader: file ? reader : null };
    await this.#open.attempt("set_method", JSON.stringify(method));
  }

  /** First pages are known by their fingerprints, and a blank's pages only once they are read. */
  async cut(how: Cut, pages: number): Promise<void> {
    await until(() => this.opening.value + this.unseen.value.length === 0);
    if (how === "blank") {
      this.#open.start();
      await until(() => this.pages.value.every((page) => page.reading.value || page.failure.value));
    }
    await this.#open.act("cut_pile", how, pages);
  }

  async readPaper(files: readonly File[]): Promise<Page[]> {
    const { opened, refused } = await openFiles(files);
    if (refused.length > 0) throw new Error(refused.join(" "));
    const pages = opened.flat().map((source) => new ScriptPage(source));
    this.#paper.value = [...this.#paper.value, ...pages];
    await until(() => pages.every((page) => page.reading.value || page.failure.value));
    this.#paper.value = this.#paper.value.filter((page) => !pages.includes(page));
    const failures = pages.flatMap((page) => page.failure.value ?? []);
    if (failures.length > 0) throw new Error(failures.join(" "));
    return pages.flatMap((page) => page.reading.value ?? []);
  }

  /** Whether closing the tab now would lose something that the teacher did. */
  get busy(): boolean {
    return this.opening.value > 0 || this.#open.pending.value > 0 || saving.value;
  }

  #restingStatus(): Status {
    const { rows } = this.#open.shown.value;
    const scripts = count(rows.length, "script");
    if (rows.length === 0) return { state: "idle", text: "Ready for your scans" };
    if (!this.#open.started.value) return { state: "idle", text: `${scripts}, not yet read` };
    if (this.#behind.value) return { state: "busy", text: "Lining up the answers…" };
    const failed = rows.flatMap(({ pages }) => pages).filter((page) => page.failure.value).length;
    const problems = failed > 0 ? `, but for ${count(failed, "page")}` : "";
    return { state: "finished", text: `Finished reading ${scripts}${problems}` };
  }

  async #store(files: readonly File[]) {
    const { store } = this.#open;
    const { opened, refused } = await openFiles(files);
    const firsts = opened.flatMap(([first]) => first ?? []);
    await store.needRoom(
      firsts.map(({ file }) => file),
      opened.flat().length,
    );
    const pages: NewPage[] = [];
    for (const { file, path } of firsts) {
      const scan = crypto.randomUUID();
      await store.saveFile(scan, file);
      // From our own copy, since the teacher's may be on a stick that is about to be pulled out.
      const sources = await openFile(await store.loadFile(scan));
      this.#open.sources.set(scan, sources);
      pages.push(
        ...sources.map(({ name }, index) => ({ id: `${scan}-${index}`, name, scan, index, path })),
      );
    }
    return { pages, refused };
  }

  async #place(pages: NewPage[], refused: string[], destination?: Destination): Promise<void> {
    const json = JSON.stringify(pages);
    if (!destination) return this.#open.act("add_files", json, refused);
    for (const message of refused) notify(message);
    if (pages.length === 0) return;
    return "script" in destination
      ? this.#open.act("add_pages", destination.script, json)
      : this.#open.act("replace_page", destination.insteadOf, json);
  }

  #keepGlancing(): void {
    const glancing = signal(false);
    effect(() => {
      const size = Math.ceil(this.#open.pile.peek().length / GLANCE_BATCHES);
      const pages = this.unseen.value.slice(0, size);
      if (pages.length === 0 || glancing.value) return;
      glancing.value = true;
      untracked(() => this.#glance(pages)).finally(() => {
        glancing.value = false;
      });
    });
  }

  async #glance(pages: readonly ClassPage[]): Promise<void> {
    const found: Record<string, Fingerprint> = {};
    const fail = (page: ClassPage, error: unknown) => {
      page.failure.value = `${page.name}: ${messageOf(error)}`;
    };
    for (const page of pages) {
      try {
        const { pixels, thumbnail } = await glanceAt(page.source, page.turns);
        page.keepThumbnail(thumbnail);
        found[page.pileId] = JSON.parse(await inWorker((api) => api.fingerprint(pixels)));
      } catch (error) {
        fail(page, error);
      }
    }
    await this.#open.attempt("set_fingerprints", JSON.stringify(found)).catch((error) => {
      for (const page of pages) fail(page, error);
    });
  }
}

/** A list that counts as changed only when its items have, so a mark never wakes the queue. */
function steadyList<T>(make: () => readonly T[]): ReadonlySignal<readonly T[]> {
  let last: readonly T[] = [];
  return computed(() => {
    const next = make();
    if (next.length !== last.length || next.some((item, place) => item !== last[place]))
      last = next;
    return last;
  });
}
