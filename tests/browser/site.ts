/** The built site in a tab, served under a sub-path with no special headers. */

import { readFileSync } from "node:fs";
import { type Browser, test as base, expect, type Page, type Worker } from "@playwright/test";
import { serve } from "../../scripts/lib/serve.js";
import type { Script } from "../../site/src/python/types.generated";
import { SITE } from "./school";

export interface Result {
  format: number;
  scripts: Script[];
  errors: string[];
}

/** Milliseconds for reading to end on a slow, busy machine. */
export const READING = { timeout: 120_000 };

export class Site {
  readonly page: Page;
  readonly requests: string[] = [];
  /** Uncaught errors, and what the Content-Security-Policy refused. */
  readonly faults: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.context().on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (/Content.Security.Policy|Traceback/.test(message.text()))
        this.faults.push(message.text());
    });
  }

  static async create(browser: Browser): Promise<Site> {
    return new Site(await browser.newPage({ serviceWorkers: "block" }));
  }

  get status() {
    return this.page.getByRole("status");
  }

  get careful() {
    return this.page.getByRole("checkbox", { name: "Careful reading" });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The running workers whose code is in a file that starts with `name`. Tesseract's have none. */
  async workers(name: string): Promise<Worker[]> {
    const all = this.page.workers();
    const names = await Promise.all(
      all.map((each) => each.evaluate("self.name").catch(() => "gone")),
    );
    return all.filter((_, at) => String(names[at] || "tesseract").startsWith(name));
  }

  add(...paths: string[]): Promise<void> {
    return this.page.getByLabel("Add scans").setInputFiles(paths);
  }

  async read(...paths: string[]): Promise<Result> {
    await this.add(...paths);
    return this.result();
  }

  async result(): Promise<Result> {
    await expect(this.status).toHaveText(/^Finished/, READING);
    return JSON.parse((await this.download("Download JSON")).toString());
  }

  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFileSync(await (await download).path());
  }
}

/** Starting the engines takes longer than most tests, so `site` is one warm tab, emptied each time. */
export const test = base.extend<{ site: Site; coldSite: Site }, { url: string; warmSite: Site }>({
  url: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const server = await serve(SITE, { base: "/school/inkpair/" });
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  warmSite: [
    async ({ browser, url }, use) => {
      const site = await Site.create(browser);
      await site.page.goto(url);
      await use(site);
    },
    { scope: "worker" },
  ],
  site: async ({ warmSite }, use) => {
    await use(warmSite);
    await warmSite.button("New script").click();
    expect(warmSite.faults).toEqual([]);
  },
  /** A tab that has yet to visit the site. */
  coldSite: async ({ page }, use) => {
    const site = new Site(page);
    await use(site);
    expect(site.faults).toEqual([]);
  },
});

export function pairsOf({ scripts }: Result) {
  return scripts.flatMap(({ pairs }) =>
    pairs.map(({ number, question, answer }) => ({ number, question, answer })),
  );
}

/** The share of `truth`'s words that `text` lacks, or the other way round if that is more. */
export function wordError(text: string, truth: string): number {
  const [found = [], wanted = []] = [text, truth].map((each) => each.match(/\w+/g) ?? []);
  const missing = (from: string[], among: string[]) =>
    from.filter((word) => !among.includes(word)).length / Math.max(from.length, 1);
  return Math.max(missing(wanted, found), missing(found, wanted));
}

export function expectAlike(
  found: ReturnType<typeof pairsOf>,
  wanted: ReturnType<typeof pairsOf>,
  mostError: number,
): void {
  expect(found.map((pair) => pair.number)).toEqual(wanted.map((pair) => pair.number));
  wanted.forEach((pair, index) => {
    for (const part of ["question", "answer"] as const) {
      const text = found[index]?.[part] ?? "";
      expect(wordError(text, pair[part]), `“${text}” for “${pair[part]}”`).toBeLessThan(mostError);
    }
  });
}
