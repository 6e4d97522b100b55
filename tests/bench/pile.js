/** A pile read as a class: its time and its memory. Linux only, since it reads /proc. */

import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { chromium } from "@playwright/test";
import { sum, table } from "./report.js";

const PAGES_PER_SCRIPT = 4;
/** Milliseconds between looks at the memory. */
const INTERVAL = 2000;

/**
 * @param {string} url
 * @param {string[]} pages They repeat to make up each pile.
 * @param {{piles: number[], careful: boolean, folder: string}} options
 */
export async function measurePiles(url, pages, { piles, careful, folder }) {
  const rows = [];
  for (const count of piles) {
    rmSync(folder, { recursive: true, force: true });
    const files = makePile(pages, count, join(folder, "pile"));
    const { seconds, bytes } = await readPile(url, files, careful, join(folder, "profile"));
    rows.push([count, (seconds / count).toFixed(2), (bytes / 1e9).toFixed(2)]);
    console.error(rows.at(-1)?.join(" "));
  }
  rmSync(folder, { recursive: true, force: true });
  return table(["Pages", "Seconds a page", "Peak memory, GB"], rows);
}

/** @type {(pages: string[], count: number, folder: string) => string[]} */
function makePile(pages, count, folder) {
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: count }, (_, index) => {
    const page = pages[index % pages.length] ?? "";
    const copy = join(folder, `page-${index + 1}${extname(page)}`);
    copyFileSync(page, copy);
    return copy;
  });
}

/**
 * The browser has a profile on disk: a private window would keep the class's scans in memory.
 * @type {(url: string, files: string[], careful: boolean, profile: string) => Promise<{seconds: number, bytes: number}>}
 */
async function readPile(url, files, careful, profile) {
  const executablePath = process.env.CHROMIUM;
  const context = await chromium.launchPersistentContext(profile, { executablePath });
  const session = await context.browser()?.newBrowserCDPSession();
  const page = await context.newPage();
  page.setDefaultTimeout(0);
  let bytes = 0;
  const watch = setInterval(async () => {
    const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
    bytes = Math.max(bytes, sum(processes.map(({ id }) => memoryOf(id))));
  }, INTERVAL);

  await page.goto(`${url}classes.html`);
  await page.getByLabel("Name of the class").press("Enter");
  await page.getByLabel("Add scans").first().setInputFiles(files);
  const start = performance.now();
  await page.getByLabel("Pages in a script").fill(String(PAGES_PER_SCRIPT));
  await page.keyboard.press("Enter");
  await page
    .getByRole("button", { name: `Read ${files.length / PAGES_PER_SCRIPT} scripts` })
    .click();
  if (careful) await page.getByRole("checkbox", { name: "Careful reading" }).check();
  await page.waitForFunction(
    () => document.querySelector("[role=status]")?.textContent?.startsWith("Finished"),
    undefined,
    { polling: 500 },
  );
  const seconds = (performance.now() - start) / 1000;
  clearInterval(watch);
  await context.close();
  return { seconds, bytes };
}

/**
 * A process's own memory, and its share of what it has in common with others.
 * @param {number} id
 */
function memoryOf(id) {
  try {
    return (
      1024 * Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1])
    );
  } catch {
    return 0; // It has just ended.
  }
}
