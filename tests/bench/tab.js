/** One warm tab of our site or of a peer, and the stopwatch that they share. */

import { readFileSync } from "node:fs";

/** Careful reading takes minutes on a slow machine. */
const PATIENCE = 30 * 60_000;

export class Tab {
  /**
   * Opens a site as on a first visit, and waits for its engines.
   * @param {import("@playwright/test").Browser} browser
   * @param {string} url
   */
  static async open(browser, url) {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    const tab = new Tab(page);
    const start = performance.now();
    await page.goto(url);
    await tab.#unlessBroken(page.locator("html[data-engines=ready]").waitFor());
    tab.startUp = (performance.now() - start) / 1000;
    return tab;
  }

  /** Seconds from the first request until the engines were ready. */
  startUp = 0;
  #page;
  /** @type {Promise<never>} */
  #broken;

  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.#page = page;
    this.#broken = new Promise((_, reject) => page.on("pageerror", reject));
    this.#broken.catch(() => {});
  }

  /**
   * The seconds from choosing files until the status says "Finished", by the page's own clock.
   * @param {string[]} files
   */
  async read(files) {
    const stopwatch = await this.#page.evaluateHandle(startStopwatch);
    await this.#page.getByLabel("Add scans").first().setInputFiles(files);
    return this.#unlessBroken(stopwatch.evaluate(({ seconds }) => seconds));
  }

  /** Waits until TrOCR has started. */
  async readCarefully() {
    await this.#page.getByRole("checkbox", { name: "Careful reading" }).check();
    await this.#unlessBroken(this.#page.getByText(/device’s (processor|graphics card)/).waitFor());
  }

  async downloadJson() {
    const download = this.#page.waitForEvent("download");
    await this.#page.getByRole("button", { name: "Download JSON" }).click();
    return readFileSync(await (await download).path(), "utf8");
  }

  /** Makes the next files a script of their own. */
  async clear() {
    await this.#page.getByRole("button", { name: "New script" }).click();
  }

  peersText() {
    return this.#page.locator("pre").innerText();
  }

  close() {
    return this.#page.close();
  }

  /**
   * @template T
   * @param {Promise<T>} work
   */
  #unlessBroken(work) {
    return Promise.race([work, this.#broken]);
  }
}

/** Runs in the page. A "Finished" that is left from earlier files does not stop it. */
function startStopwatch() {
  let start = Number.NaN;
  let begun = false;
  addEventListener("change", (event) => (start = event.timeStamp), { capture: true, once: true });
  /** @type {Promise<number>} */
  const seconds = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const status = document.querySelector("[role=status]")?.textContent ?? "";
      if (!status.startsWith("Finished")) begun = !Number.isNaN(start);
      else if (begun) {
        observer.disconnect();
        resolve((performance.now() - start) / 1000);
      }
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  return { seconds };
}
