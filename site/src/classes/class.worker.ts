/** Holds the open class: the other half of inkpair/hosts/browser/classes.py. */

import { expose } from "comlink";
import type { PyBuffer } from "pyodide/ffi";
import type { PlainTensor } from "../engines/runner";
import { installSpreadsheetLibraries, pythonModule } from "../python/runtime";
import type { ClassFormat, ClassNews, Classroom } from "../python/types.generated";
import type { Commands, Queries } from "./desk";
import type { Project } from "./store";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

type Method = keyof Commands | keyof Queries | "news";
type Desk = Record<Method, (...args: unknown[]) => string> & { state: unknown };
type Keep = (bytes: PyBuffer) => void;

export interface Whole extends Pick<Project, "classroom" | "readings"> {
  readonly failures: readonly Commands["set_failure"][];
}

interface Corrections {
  add(script: string, page: number, pixels: PlainTensor): void;
  pack(keep: Keep): void;
  destroy(): void;
}

/** A file for Python to read, a part at a time. */
interface Slices {
  readonly size: number;
  read(start: number, stop: number): ArrayBuffer;
}

const python = pythonModule<{
  ClassDesk(classroom: string): Desk;
  Corrections(state: unknown): Corrections;
  fingerprint(pixels: PlainTensor): string;
  export_class(state: unknown, kind: ClassFormat, fetch: (id: string) => Slices, keep: Keep): void;
  open_project(
    name: string,
    zip: Slices,
    keepReading: (page: string, record: string) => void,
    startFile: (id: string) => Keep,
  ): string;
}>("inkpair.hosts.browser.classes");

let desk: Desk;

const api = {
  warm: () => python(() => {}),

  open: ({ classroom, readings, failures }: Whole) =>
    python((module): ClassNews => {
      desk = module.ClassDesk(JSON.stringify(classroom));
      for (const { id, turns, method, record } of readings) {
        desk.set_reading(id, turns, method, record);
      }
      for (const failure of failures) desk.set_failure(...failure);
      return JSON.parse(desk.news());
    }),

  command: (name: keyof Commands, args: unknown[]) =>
    python((): ClassNews => {
      desk[name](...args);
      return JSON.parse(desk.news());
    }),

  query: (name: keyof Queries, args: unknown[]) => python(() => JSON.parse(desk[name](...args))),

  fingerprint: (pixels: PlainTensor) => python((module) => module.fingerprint(pixels)),

  prepareForSpreadsheets: () => python(installSpreadsheetLibraries),

  export: (kind: ClassFormat, files: ReadonlyMap<string, Blob>) =>
    python((module) => {
      const parts: Blob[] = [];
      module.export_class(desk.state, kind, (id) => slicesOf(files.get(id) as Blob), keepIn(parts));
      return new Blob(parts);
    }),

  /** `pixelsOf` is asked for each of `pages`, a script's id and a page's place in it, in turn. */
  exportCorrections: (
    pages: readonly [string, number][],
    pixelsOf: (place: number) => Promise<PlainTensor>,
  ) =>
    python(async (module) => {
      const corrections = module.Corrections(desk.state);
      const parts: Blob[] = [];
      try {
        for (const [place, page] of pages.entries())
          corrections.add(...page, await pixelsOf(place));
        corrections.pack(keepIn(parts));
        return new Blob(parts);
      } finally {
        corrections.destroy();
      }
    }),

  readProject: (file: File) =>
    python((module): Project => {
      const records = new Map<string, string>();
      const parts = new Map<string, Blob[]>();
      const classroom: Classroom = JSON.parse(
        module.open_project(
          file.name,
          slicesOf(file),
          (page, record) => void records.set(page, record),
          (id) => keepIn(parts.set(id, []).get(id) as Blob[]),
        ),
      );
      const readings = classroom.scripts
        .flatMap(({ pages }) => pages)
        .flatMap(({ id, turns }) => {
          const record = records.get(id);
          return record ? { id, turns, method: classroom.method.id, record, reread: false } : [];
        });
      const files = new Map([...parts].map(([id, own]) => [id, new File(own, id)]));
      return { classroom, readings, files };
    }),
};

function slicesOf(blob: Blob): Slices {
  const reader = new FileReaderSync();
  return { size: blob.size, read: (...range) => reader.readAsArrayBuffer(blob.slice(...range)) };
}

/** A blob is the browser's to keep, on the disk if need be. */
function keepIn(parts: Blob[]): Keep {
  return (bytes) => void parts.push(new Blob([bytes.toJs()]));
}

export type ClassWorker = typeof api;
expose(api);
