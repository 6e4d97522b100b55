/** What a visit costs: the bytes before the first result, and the wait on a later day. */

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { median, sum, table } from "./report.js";

const STARTS = 3;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {{url: string, folder: string}} site
 * @param {Record<string, string>} pages A page of each kind, by the kind's name.
 * @param {string} profile A folder for the browser to keep its caches in.
 */
export async function measureCosts(browser, site, pages, profile) {
  const rows = [];
  await visitOnce(site.url, profile);
  for (const [kind, path] of Object.entries(pages)) {
    const { usable, read } = await downloads(browser, site, path);
    const starts = [];
    for (let round = 0; round < STARTS; round++) starts.push(await start(site.url, profile, path));
    rows.push([
      kind,
      (usable / 1e3).toFixed(0),
      (read / 1e6).toFixed(1),
      median(starts).toFixed(1),
    ]);
  }
  const headings = ["Usable after, kB", "Read after, MB", "Cached start to pairs, seconds"];
  return table(["First page", ...headings], rows);
}

/**
 * Gzipped bytes. The service worker is left out, as it fetches the rest once reading has ended.
 * @type {(browser: import("@playwright/test").Browser, site: {url: string, folder: string}, path: string) => Promise<{usable: number, read: number}>}
 */
async function downloads(browser, { url, folder }, path) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  /** @type {Map<string, string>} */
  const types = new Map();
  page.context().on("request", (request) => {
    if (!request.url().startsWith(url)) return;
    const file = decodeURIComponent(new URL(request.url()).pathname).replace(/\/$/, "/index.html");
    if (!types.has(file)) types.set(file, request.resourceType());
  });
  await page.goto(url);
  const usable = [...types].flatMap(([file, type]) => (type === "fetch" ? [] : file));
  await readFirstPage(page, path);
  await page.close();
  const size = (/** @type {string[]} */ files) =>
    sum(files.map((file) => gzipSync(readFileSync(join(folder, file))).length));
  return { usable: size(usable), read: size([...types.keys()]) };
}

/** @type {(url: string, profile: string) => Promise<void>} */
async function visitOnce(url, profile) {
  rmSync(profile, { recursive: true, force: true });
  await inNewBrowser(url, profile, (page) =>
    page.getByRole("button", { name: "Ready offline" }).waitFor({ timeout: 0 }),
  );
}

/**
 * Seconds from the address to the pairs, in a browser that has just been opened.
 * @type {(url: string, profile: string, path: string) => Promise<number>}
 */
function start(url, profile, path) {
  return inNewBrowser(url, profile, async (page) => {
    await readFirstPage(page, path);
    return page.evaluate(() => performance.now() / 1000);
  });
}

/**
 * @template T
 * @param {string} url
 * @param {string} profile
 * @param {(page: import("@playwright/test").Page) => Promise<T>} use
 */
async function inNewBrowser(url, profile, use) {
  const executablePath = process.env.CHROMIUM;
  const context = await chromium.launchPersistentContext(profile, { executablePath });
  const page = await context.newPage();
  await page.goto(url);
  return use(page).finally(() => context.close());
}

/** @type {(page: import("@playwright/test").Page, path: string) => Promise<void>} */
async function readFirstPage(page, path) {
  await page.getByLabel("Add scans").first().setInputFiles(path);
  await page.waitForFunction(
    () => document.querySelector("[role=status]")?.textContent?.startsWith("Finished"),
    undefined,
    { polling: 20, timeout: 0 },
  );
}
