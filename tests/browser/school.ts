/** A school's web server, which a test can watch, disturb, update and stop. */

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { DIST } from "../../scripts/lib/site.js";

export const SITE = process.env.INKPAIR_SITE ?? DIST;

/** The browser is told that this is 127.0.0.1. Unlike localhost, it is no secure context. */
export const INSECURE_HOST = "school.test";

const BASE = "/staff/inkpair/";

type Fault = (response: ServerResponse, path: string) => void;

export class School {
  folder = SITE;
  /** Each path is from the site's folder, without its query. */
  readonly requests: { path: string; request: IncomingMessage }[] = [];
  readonly #faults: { file: RegExp; fault: Fault; times: number }[] = [];
  readonly #server = createServer((request, response) => this.#answer(request, response));
  #port = 0;

  async open(): Promise<this> {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = (this.#server.address() as AddressInfo).port;
    return this;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  get url(): string {
    return `http://localhost:${this.#port}${BASE}`;
  }

  /** The next requests for a file get `fault` for their answer. */
  disturb(file: RegExp, times: number, fault: Fault): void {
    this.#faults.push({ file, fault, times });
  }

  mend(): void {
    this.#faults.length = 0;
  }

  requestsFor(name: string): IncomingMessage[] {
    return this.requests.filter(({ path }) => path.includes(name)).map(({ request }) => request);
  }

  #answer(request: IncomingMessage, response: ServerResponse): void {
    const path = new URL(request.url ?? "", this.url).pathname.replace(BASE, "");
    this.requests.push({ path, request });
    const due = this.#faults.find(({ file, times }) => times > 0 && file.test(path));
    request.url = `/${path}`;
    if (due) due.times -= 1;
    if (due) due.fault(response, `${this.folder}/${path}`);
    else sirv(this.folder, { dev: true, etag: true })(request, response);
  }
}
