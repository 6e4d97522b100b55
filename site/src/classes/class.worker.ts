/** Holds the open class: the other half of inkpair/hosts/browser/classes.py. */

import { expose } from "comlink";
import type { PyBuffer } from "pyodide/ffi";
import type { PlainTensor } from "../engines/runner";
import { installSpreadsheetLibraries, pythonModule } from "../python/runtime";
import type { ClassFormat, Classroom, ClassView, Page } from "../python/types.generated";
import type { Commands, Queries } from "./desk";
import type { Project, StoredReading } from "./storage";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

type Method = keyof Commands | keyof Queries | "view";
type Desk = Record<Method, (...args: unknown[]) => string> & { state: unknown };

const python = pythonModule<{
  ClassDesk(classroom: string): Desk;
  fingerprint(pixels: PlainTensor): string;
  export_class(state: unknown, kind: ClassFormat, fetch: (id: string) => ArrayBuffer): PyBuffer;
  open_project(name: string, zip: ArrayBuffer, keep: (id: string, scan: PyBuffer) => void): string;
}>("inkpair.hosts.browser.classes");

let desk: Desk;

const api = {
  open: (classroom: Classroom, readings: readonly StoredReading[]) =>
    python((module): ClassView => {
      desk = module.ClassDesk(JSON.stringify(classroom));
      for (const { id, turns, reading } of readings) {
        desk.set_reading(id, turns, JSON.stringify(reading));
      }
      return JSON.parse(desk.view());
    }),

  command: (name: keyof Commands, args: unknown[]) =>
    python((): ClassView => {
      desk[name](...args);
      return JSON.parse(desk.view());
    }),

  query: (name: keyof Queries, args: unknown[]) => python(() => JSON.parse(desk[name](...args))),

  fingerprint: (pixels: PlainTensor) => python((module) => module.fingerprint(pixels)),

  prepareForSpreadsheets: () => python(installSpreadsheetLibraries),

  export: (kind: ClassFormat, files: ReadonlyMap<string, Blob>) =>
    python((module) => {
      const fetch = (id: string) => new FileReaderSync().readAsArrayBuffer(files.get(id) as Blob);
      const content = module.export_class(desk.state, kind, fetch);
      try {
        return new Blob([content.toJs()]);
      } finally {
        content.destroy();
      }
    }),

  readProject: (file: File) =>
    python(async (module): Promise<Project> => {
      const scans = new Map<string, File>();
      const keep = (id: string, scan: PyBuffer) => void scans.set(id, new File([scan.toJs()], id));
      const found: { classroom: Classroom; readings: Record<string, Page> } = JSON.parse(
        module.open_project(file.name, await file.arrayBuffer(), keep),
      );
      const readings = found.classroom.scripts
        .flatMap(({ pages }) => pages)
        .flatMap(({ id, turns }) => {
          const reading = found.readings[id];
          return reading ? { id, turns, reading, reread: false } : [];
        });
      return { classroom: found.classroom, readings, scans };
    }),
};

export type ClassWorker = typeof api;
expose(api);
