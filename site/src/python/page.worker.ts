/** Reads pages: the other half of inkpair/hosts/browser/pages.py. */

import { expose, type Remote } from "comlink";
import { messageOf } from "../common/async";
import type { Host } from "../engines/host";
import type { Call } from "../engines/runner";
import type { Scan } from "../files/scan";
import { pythonModule } from "./runtime";
import type { Engine } from "./types.generated";

export interface Offer {
  readonly cores: number;
  readonly offered: readonly Engine[];
  /** JSON. */
  readonly setup: string;
}

type PythonHost = ReturnType<typeof forPython>;

const python = pythonModule<{
  draft(scan: Scan, host: PythonHost): Promise<string>;
  reread(scan: Scan, page: string, host: PythonHost): Promise<string>;
  check_trocr(host: PythonHost): Promise<boolean>;
  check_reader(name: string, content: ArrayBuffer): void;
}>("inkpair.hosts.browser.pages");

const blanks = pythonModule<{
  blank_page(scan: Scan, host: PythonHost): Promise<string>;
  make_blank(pages: string): string;
  open_layout(name: string, content: ArrayBuffer): string;
  save_layout(blank: string): string;
  describe_region(page: string, box: string): string;
}>("inkpair.hosts.browser.blanks");

/** Pyodide probes an object for methods, and a Comlink proxy claims to have them all. */
function forPython(host: Remote<Host>, offer: Offer) {
  return {
    ...offer,
    run: (id: number, engine: Engine, call: Call) => host.run(id, engine, call).catch(raise),
    close: (id: number) => void host.close(id),
    report: (fraction: number) => void host.report(fraction),
    load: (name: string) => host.load(name).catch(raise),
    runTesseract: (image: Uint8Array, language: string) =>
      host.runTesseract(image, language).catch(raise),
  };
}

/** Engines fail with bare strings and numbers too, for which Python would wait for ever. */
function raise(failure: unknown): never {
  throw new Error(messageOf(failure));
}

const api = {
  warm: () => python(() => {}),

  draft: (scan: Scan, host: Remote<Host>, offer: Offer) =>
    python((pages) => pages.draft(scan, forPython(host, offer))),

  reread: (scan: Scan, page: string, host: Remote<Host>, offer: Offer) =>
    python((pages) => pages.reread(scan, page, forPython(host, offer))),

  checkTrocr: (host: Remote<Host>, offer: Offer) =>
    python((pages) => pages.check_trocr(forPython(host, offer))),

  checkReader: (file: File) =>
    python(async (pages) => pages.check_reader(file.name, await file.arrayBuffer())),

  blankPage: (scan: Scan, host: Remote<Host>, offer: Offer) =>
    blanks((module) => module.blank_page(scan, forPython(host, offer))),

  makeBlank: (pages: string) => blanks((module) => module.make_blank(pages)),

  openLayout: (file: File) =>
    blanks(async (module) => module.open_layout(file.name, await file.arrayBuffer())),

  saveLayout: (blank: string) => blanks((module) => module.save_layout(blank)),

  describeRegion: (page: string, box: string) =>
    blanks((module) => module.describe_region(page, box)),
};

export type PageWorker = typeof api;
expose(api);
