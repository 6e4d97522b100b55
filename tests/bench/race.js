/** Our site from file to draft pairs, beside each peer from file to text, on the same pages. */

import { wordError } from "./cases.js";
import { median, percent, sum, table } from "./report.js";
import { Tab } from "./tab.js";

/** @type {Record<string, string[]>} */
const PEERS = {
  Handwritten: ["ppu-paddle-ocr", "paddleocr-js"],
  Typed: ["Tesseract.js", "Tesseract.js, all cores"],
};
/** Pages that are also given alone. */
const SINGLES = 4;

/**
 * @typedef {{name: string, url: string, collect: (tab: Tab) => Promise<string>}} Runner
 *   `collect` gives the text that was read, and readies the tab for more files.
 * @typedef {{startUp: number, first: number, single: number, batch: number, error: number}} Lap
 */

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {Runner} ours
 * @param {(name: string) => Runner} peer
 * @param {import("./cases.js").Groups} groups
 * @param {{rounds: number}} size
 */
export async function race(browser, ours, peer, groups, size) {
  const rows = [];
  for (const [title, picked] of Object.entries(groups)) {
    const pages = picked.flatMap((each) => each.pages);
    const runners = [ours, ...(PEERS[title] ?? []).map(peer)];
    if (pages.length === 0) continue;
    const entries = runners.map((runner) => ({ runner, laps: /** @type {Lap[]} */ ([]) }));
    // In turn, so that a machine that warms up or slows down favours nobody.
    for (let round = 1; round <= size.rounds; round++) {
      for (const { runner, laps } of entries) {
        console.error(`${title} pages, round ${round}: ${runner.name}`);
        laps.push(await runLap(browser, runner, picked));
      }
    }
    const label = `${title} (${pages.length})`;
    rows.push(...entries.map(({ runner, laps }) => [label, runner.name, ...summarise(laps)]));
  }
  const headings = ["Start-up", "First page", "One at a time", "As a batch", "Word error"];
  const note = `Seconds, and for a batch seconds a page. Median of ${size.rounds} round(s).`;
  return `${table(["Pages", "Reader", ...headings], rows)}\n\n${note}`;
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {Runner} runner
 * @param {import("./cases.js").Case[]} cases
 * @returns {Promise<Lap>}
 */
async function runLap(browser, runner, cases) {
  const pages = cases.flatMap((each) => each.pages);
  const tab = await Tab.open(browser, runner.url);
  const read = async (/** @type {string[]} */ files) => {
    const seconds = await tab.read(files);
    return { seconds, text: await runner.collect(tab) };
  };
  const first = await read(pages.slice(0, 1));
  const singles = [];
  for (const page of pages.slice(-SINGLES)) singles.push((await read([page])).seconds);
  const batch = await read(pages);
  await tab.close();
  return {
    startUp: tab.startUp,
    first: first.seconds,
    single: sum(singles) / singles.length,
    batch: batch.seconds / pages.length,
    error: wordError(batch.text, cases),
  };
}

/** @param {Lap[]} laps */
function summarise(laps) {
  const middle = (/** @type {keyof Lap} */ key) => median(laps.map((lap) => lap[key]));
  const times = [middle("startUp"), middle("first"), middle("single"), middle("batch")];
  return [...times.map((seconds) => seconds.toFixed(2)), percent(middle("error"))];
}
