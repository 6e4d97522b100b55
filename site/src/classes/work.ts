/** The slow work on a class: taking files in, a glance at each page, and then reading. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { messageOf } from "../common/async";
import { until } from "../common/until";
import { count } from "../common/wording";
import { glanceAt, openFile } from "../files/decoder";
import { openFiles } from "../files/open";
import type { Cut, NewPage, Page } from "../python/types.generated";
import { ScriptPage } from "../state/page";
import { notify } from "../state/problems";
import { readingStatus, type Status } from "../state/progress";
import { keepReading } from "../state/queue";
import type { OpenClass } from "./open-class";
import type { ClassPage } from "./page";
import { saving } from "./saving";
import { loadScan, needRoom, saveScan, storageProblem } from "./storage";
import { inWorker } from "./worker";

/** Where new pages go: each file is a script unless this says otherwise. */
type Destination = { script: string } | { insteadOf: string };

export class ClassWork {
  readonly #open: OpenClass;
  /** How many handfuls of files are still being stored. */
  readonly opening = signal(0);
  /** Scans of the question paper, while they are read. They go before the scripts. */
  readonly #paper = signal<readonly ScriptPage[]>([]);

  readonly unseen = computed(() =>
    this.#open.pile.value
      .filter(({ fingerprint }) => !fingerprint)
      .map((stored) => this.#open.page(stored))
      .filter((page) => !page.failure.value),
  );

  /** First pages lead, since they carry the names, and give every script an answer to mark. */
  readonly pages = computed((): readonly ScriptPage[] => {
    const rows = this.#open.started.value ? this.#open.shown.value.rows : [];
    const unseen = new Set(this.unseen.value);
    const placed = rows.flatMap(({ pages }) => pages.map((page, place) => ({ page, place })));
    const ordered = placed.toSorted((a, b) => a.place - b.place).map(({ page }) => page);
    return [...this.#paper.value, ...ordered.filter((page) => !unseen.has(page))];
  });

  readonly status = computed((): Status => {
    const unseen = this.unseen.value.length;
    if (this.opening.value > 0) return { state: "busy", text: "Opening your files…" };
    if (unseen > 0) return { state: "busy", text: `Sorting, ${count(unseen, "page")} to go…` };
    return readingStatus(this.pages.value) ?? this.#restingStatus();
  });

  /** Whether Python has yet to line up a page that has been read. */
  readonly #behind = computed(() => this.#open.shown.value.rows.some((row) => !row.finished));

  constructor(open: OpenClass) {
    this.#open = open;
  }

  begin(): void {
    keepReading({ pages: this.pages, knownWords: () => this.#open.shown.peek().known_words });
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

  /** First pages are known by their fingerprints, so this waits for them. */
  async cut(how: Cut, pages: number): Promise<void> {
    await until(() => this.opening.value + this.unseen.value.length === 0);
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
    const { opened, refused } = await openFiles(files.filter(isWanted));
    await needRoom(files, opened.flat().length);
    // Asks the browser not to clear the class when the disk runs low.
    void navigator.storage.persist();
    const pages: NewPage[] = [];
    for (const [first] of opened) {
      if (!first) continue;
      const scan = crypto.randomUUID();
      await saveScan(this.#open.id, scan, first.file);
      // From our own copy, since the teacher's may be on a stick that is about to be pulled out.
      const sources = await openFile(await loadScan(this.#open.id, scan));
      this.#open.sources.set(scan, sources);
      const path = first.file.webkitRelativePath;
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
      const [page] = this.unseen.value;
      if (!page || glancing.value) return;
      glancing.value = true;
      untracked(() => this.#glance(page)).finally(() => {
        glancing.value = false;
      });
    });
  }

  async #glance(page: ClassPage): Promise<void> {
    try {
      const { pixels, thumbnail } = await glanceAt(page.source, page.turns);
      page.showThumbnail(thumbnail);
      const fingerprint = await inWorker((api) => api.fingerprint(pixels));
      await this.#open.attempt("set_fingerprint", page.pileId, fingerprint);
    } catch (error) {
      page.failure.value = `${page.name}: ${messageOf(error)}`;
    }
  }
}

/** A chosen folder comes with the system's own hidden files. */
function isWanted({ name, webkitRelativePath }: File): boolean {
  return !webkitRelativePath || !/^(\.|thumbs\.db$|desktop\.ini$)/i.test(name);
}
