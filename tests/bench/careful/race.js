/** Careful reading, and our TrOCR alone, beside stock TrOCR in transformers.js. */

import { join } from "node:path";
import { serve } from "../../../scripts/lib/serve.js";
import { wordError } from "../cases.js";
import { python } from "../python.js";
import { percent, sum, table } from "../report.js";
import { collectOurText } from "../site.js";
import { Tab } from "../tab.js";
import { serveTrocr } from "./serve.js";

/** Lines that go through TrOCR alone. None is short, since only ours is quicker on a lone word. */
const LINES = 4;
const FEWEST_WORDS = 5;

/**
 * @typedef {import("@playwright/test").Browser} Browser
 * @typedef {{strip: string, square: string, words: number}} Crop
 */

/**
 * @param {Browser} browser
 * @param {{url: string, folder: string}} site Ours, as served and as built.
 * @param {import("../cases.js").Case[]} cases
 * @param {string} folder For the peer and its crops.
 */
export async function raceCarefully(browser, site, cases, folder) {
  const pages = cases.flatMap((each) => each.pages);
  const alone = await serveTrocr(folder);
  const ourFiles = await serve(site.folder, { headers: { "Access-Control-Allow-Origin": "*" } });
  /** @type {Crop[]} */
  const crops = JSON.parse(await python("bench.careful.crops", join(folder, "crops"), ...pages));
  const lines = pickLines(crops);

  console.error("Careful reading: Inkpair");
  const ours = await readPages(browser, site.url, pages);
  const ourTab = await Tab.open(browser, `${alone.url}?site=${ourFiles.url}`);
  const ourLines = await timeLines(ourTab, strips(lines));
  await ourTab.close();

  console.error(`Careful reading: transformers.js, ${crops.length} lines`);
  const tab = await Tab.open(browser, alone.url);
  const theirLines = await timeLines(tab, squares(lines));
  const seconds = await tab.read(squares(crops));
  const theirs = { seconds, text: await tab.peersText() };
  await tab.close();
  for (const server of [alone, ourFiles]) server.close();

  /** @type {(name: string, read: typeof ours, lineTimes: number[]) => string[]} */
  const row = (name, { seconds, text }, lineTimes) => [
    name,
    (seconds / pages.length).toFixed(1),
    percent(wordError(text, cases)),
    ...lineTimes.map((time) => time.toFixed(2)),
  ];
  const headings = ["Reader", "A page", "Word error", "One line", "A line, as a batch"];
  const rows = [row("Inkpair", ours, ourLines), row("Stock TrOCR, int8", theirs, theirLines)];
  const note = `Seconds, on ${pages.length} pages of ${crops.length} lines. The peer is given our \
crops of the lines, ready resized, and is charged only for reading them. The last two columns are \
TrOCR alone, on ${lines.length} of those lines.`;
  return `${table(headings, rows)}\n\n${note}`;
}

/** @param {Crop[]} crops */
const strips = (crops) => crops.map(({ strip }) => strip);

/** @param {Crop[]} crops */
const squares = (crops) => crops.map(({ square }) => square);

/** @param {Crop[]} crops */
function pickLines(crops) {
  const long = crops.filter(({ words }) => words >= FEWEST_WORDS);
  const step = Math.max(1, Math.floor(long.length / LINES));
  return long.filter((_, index) => index % step === 0).slice(0, LINES);
}

/**
 * A draft warms PP-OCR, and TrOCR warms itself on its known answer.
 * @param {Browser} browser
 * @param {string} url
 * @param {string[]} pages
 */
async function readPages(browser, url, pages) {
  const tab = await Tab.open(browser, url);
  await tab.read(pages.slice(0, 1));
  await tab.clear();
  await tab.readCarefully();
  const read = { seconds: await tab.read(pages), text: await collectOurText(tab) };
  await tab.close();
  return read;
}

/**
 * Seconds for a line when each is given alone, and when all are given at once.
 * @param {Tab} tab
 * @param {string[]} lines
 */
async function timeLines(tab, lines) {
  // Two, so that both of our workers are warm.
  await tab.read(lines.slice(0, 2));
  const singles = [];
  for (const line of lines) singles.push(await tab.read([line]));
  const batch = await tab.read(lines);
  console.error(await tab.peersText());
  return [sum(singles) / lines.length, batch / lines.length];
}
