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
}>("inkpair.hosts.browser.pages");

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
};

export type PageWorker = typeof api;
expose(api);
