/** Labelled cases through the real site, as a teacher would put them. */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textOfResult } from "./cases.js";
import { sum, table } from "./report.js";
import { Tab } from "./tab.js";

/**
 * All that our site read, for comparing with a peer's.
 * @param {Tab} tab
 */
export async function collectOurText(tab) {
  const text = textOfResult(await tab.downloadJson());
  await tab.clear();
  return text;
}

/**
 * Writes the site's download for each case to CASE.json, and reports the time that it took.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @param {import("./cases.js").Case[]} cases
 * @param {{folder: string, careful: boolean}} options
 */
export async function readCases(browser, url, cases, { folder, careful }) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const tab = await Tab.open(browser, url);
  if (careful) await tab.readCarefully();
  /** @type {{kind: string, pages: number, seconds: number}[]} */
  const times = [];
  for (const { name, kind, pages } of cases) {
    const seconds = await tab.read(pages);
    writeFileSync(join(folder, `${name}.json`), await tab.downloadJson());
    await tab.clear();
    console.error(`${name}: ${seconds.toFixed(1)} s`);
    times.push({ kind, pages: pages.length, seconds });
  }
  await tab.close();
  const rows = [...new Set(times.map(({ kind }) => kind)), "all"].map((kind) => {
    const group = times.filter((time) => kind === "all" || time.kind === kind);
    const pages = sum(group.map((time) => time.pages));
    return [kind, group.length, pages, (sum(group.map((time) => time.seconds)) / pages).toFixed(2)];
  });
  return table(["Kind", "Cases", "Pages", "Seconds a page"], rows);
}
