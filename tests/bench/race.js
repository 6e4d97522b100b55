/** Our site from file to draft pairs, beside each peer from file to text, on the same pages. */

import { pickPages } from "./cases.js";
import { median, sum, table } from "./report.js";
import { Tab } from "./tab.js";

/** @type {Record<string, string[]>} */
const KINDS = { Handwritten: ["handwritten", "answers-only"], Typed: ["typed"] };

/**
 * @typedef {{name: string, url: string, collect: (tab: Tab) => Promise<string>}} Runner
 *   `collect` gives the text that was read, and readies the tab for more files.
 * @typedef {{startUp: number, first: number, single: number, batch: number, words: number}} Lap
 */

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {Runner[]} runners
 * @param {import("./cases.js").Case[]} cases
 * @param {{pages: number, rounds: number}} size
 */
export async function race(browser, runners, cases, size) {
  const rows = [];
  for (const [title, kinds] of Object.entries(KINDS)) {
    const pages = pickPages(cases, kinds, size.pages);
    if (pages.length === 0) continue;
    const entries = runners.map((runner) => ({ runner, laps: /** @type {Lap[]} */ ([]) }));
    // In turn, so that a machine that warms up or slows down favours nobody.
    for (let round = 1; round <= size.rounds; round++) {
      for (const { runner, laps } of entries) {
        console.error(`${title} pages, round ${round}: ${runner.name}`);
        laps.push(await runLap(browser, runner, pages));
      }
    }
    const label = `${title} (${pages.length})`;
    rows.push(...entries.map(({ runner, laps }) => [label, runner.name, ...summarise(laps)]));
  }
  const headings = ["Start-up", "First page", "One at a time", "As a batch", "Words a page"];
  const note = `Seconds, and for a batch seconds a page. Median of ${size.rounds} round(s).`;
  return `${table(["Pages", "Reader", ...headings], rows)}\n\n${note}`;
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {Runner} runner
 * @param {string[]} pages
 * @returns {Promise<Lap>}
 */
async function runLap(browser, runner, pages) {
  const tab = await Tab.open(browser, runner.url);
  const read = async (/** @type {string[]} */ files) => {
    const seconds = await tab.read(files);
    const words = (await runner.collect(tab)).match(/\S+/g)?.length ?? 0;
    return { seconds, words };
  };
  const first = await read(pages.slice(0, 1));
  const singles = [];
  for (const page of pages) singles.push((await read([page])).seconds);
  const batch = await read(pages);
  await tab.close();
  return {
    startUp: tab.startUp,
    first: first.seconds,
    single: sum(singles) / pages.length,
    batch: batch.seconds / pages.length,
    words: batch.words / pages.length,
  };
}

/** @param {Lap[]} laps */
function summarise(laps) {
  const middle = (/** @type {keyof Lap} */ key) => median(laps.map((lap) => lap[key]));
  const times = [middle("startUp"), middle("first"), middle("single"), middle("batch")];
  return [...times.map((seconds) => seconds.toFixed(2)), Math.round(middle("words"))];
}
