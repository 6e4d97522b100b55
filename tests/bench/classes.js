/** What a class costs once it has been read: each edit, and opening, saving and exporting it. */

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { python } from "./python.js";
import { median, table } from "./report.js";

/** @typedef {import("@playwright/test").Page} Page */

const EXPORTS = ["Project file", "Spreadsheet", "Filled roster", "Download JSON", "Reports"];
const REPEATS = 7;
const FINISHED = ["[role=status]", "Finished"];
const SAVED = [".saved", "Saved"];
/** Milliseconds that a teacher takes, at the least, between one thing and the next. */
const PAUSE = 400;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @param {string} folder For the generated project files.
 */
export async function measureClasses(browser, url, folder) {
  mkdirSync(folder, { recursive: true });
  /** @type {(students: number, measure: typeof measureFiles) => Promise<string[][]>} */
  const withClass = async (students, measure) => {
    const project = join(folder, `class-${students}.inkpair`);
    await python("bench.make_class", project, String(students));
    const page = await browser.newPage({ serviceWorkers: "block" });
    page.setDefaultTimeout(10 * 60_000);
    await goToList(page, url);
    return measure(page, url, project).finally(() => page.close());
  };
  return [
    table(["A class of 128 pages", "Seconds"], await withClass(32, measureFiles)),
    table(["A class of 300", "Median, ms", "Slowest, ms"], await withClass(300, measureEdits)),
  ].join("\n\n");
}

/** @type {(page: Page, url: string, project: string) => Promise<string[][]>} */
async function measureFiles(page, url, project) {
  /** @type {[string, number][]} */
  const times = [];
  /** @type {(name: string, act: () => Promise<unknown>) => Promise<void>} */
  const opening = async (name, act) => {
    const [usable = 0, finished = 0] = await time(page, act, [".answer-card .crop", ""], FINISHED);
    times.push([`${name}, to the first answer`, usable], [`${name}, to the last`, finished]);
  };
  await opening("Open a project file", () => chooseProject(page, project));
  await goToList(page, url);
  await opening("Open from the list", () => page.getByRole("link", { name: /^Class of/ }).click());
  await page.getByRole("link", { name: "Export" }).click();
  await page.waitForTimeout(5 * PAUSE);
  for (const name of [...EXPORTS, "Reports"]) {
    const start = performance.now();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name }).click();
    await (await download).path();
    const again = times.some(([done]) => done === name) ? ", with its pictures drawn" : "";
    times.push([name + again, performance.now() - start]);
  }
  return times.map(([name, taken]) => [name, (taken / 1000).toFixed(1)]);
}

/** @type {(page: Page, url: string, project: string) => Promise<string[][]>} */
async function measureEdits(page, _url, project) {
  await time(page, () => chooseProject(page, project), FINISHED);
  const { keyboard } = page;
  /** @type {string[][]} */
  const rows = [];
  /** @type {(name: string, ready: (round: number) => Promise<unknown>, key: string) => Promise<void>} */
  const edit = async (name, ready, key) => {
    const times = [];
    for (let round = 0; round < REPEATS; round++) {
      await ready(round);
      await page.waitForTimeout(PAUSE);
      times.push(...(await time(page, () => keyboard.press(key), SAVED)));
    }
    rows.push([name, median(times).toFixed(0), Math.max(...times).toFixed(0)]);
  };
  /** @type {(selector: string, place: number, text: string) => Promise<void>} */
  const fill = (selector, place, text) => page.locator(selector).nth(place).fill(text);

  await edit("Move to the next answer", async () => {}, "ArrowDown");
  await edit("Give a mark, and move on", () => keyboard.type("3"), "Enter");
  await edit("Correct an answer", (round) => fill(".written", round, "It floats."), "Tab");
  await edit("Undo that", async () => {}, "ControlOrMeta+z");
  await edit("Go to the next question", () => page.locator(".mark").first().focus(), "n");
  await page.getByRole("link", { name: /^Question 2,/ }).click();
  await edit("Mark a group of two thirds", (round) => fill(".mark", 0, `${round % 5}`), "Tab");
  return rows;
}

/**
 * Python starts while a teacher looks at the list, so the clock starts once it has.
 * @type {(page: Page, url: string) => Promise<void>}
 */
async function goToList(page, url) {
  await page.goto(`${url}classes.html`);
  await page.locator("html[data-python=ready]").waitFor();
}

/** @type {(page: Page, project: string) => Promise<void>} */
function chooseProject(page, project) {
  return page.getByLabel("Open a project file").setInputFiles(project);
}

/**
 * Milliseconds, by the page's clock, from the input to the first painted frame that has each sign.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @param {string[][]} signs A selector, and the text that its first element starts with.
 */
async function time(page, act, ...signs) {
  const stopwatch = await page.evaluateHandle((signs) => {
    /** @type {Promise<number>} */
    const started = new Promise((resolve) => {
      for (const type of ["keydown", "click", "change"]) {
        addEventListener(type, (event) => resolve(event.timeStamp), { capture: true, once: true });
      }
    });
    const measure = async () => {
      const start = await started;
      const times = [];
      for (const [selector = "", text = ""] of signs) {
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(selector)?.textContent?.startsWith(text));
        await new Promise((resolve) => setTimeout(resolve));
        times.push(performance.now() - start);
      }
      return times;
    };
    return { times: measure() };
  }, signs);
  await act();
  return stopwatch.evaluate(({ times }) => times);
}
