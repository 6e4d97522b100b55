/** The main job in the system's own Firefox, which Playwright cannot drive. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "@playwright/test";
import { type ElementHandle, launch } from "puppeteer-core";
import { TYPED, test, WRITTEN } from "./device";
import { made } from "./files";
import { School } from "./school";
import { pairsOf, READING } from "./site";

const FIREFOX = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["firefox-esr", "firefox"].map((name) => join(folder, name)))
  .find(existsSync);

test.skip(!FIREFOX, "Firefox is not on PATH");

test("Firefox reads typed, handwritten and PDF pages with the server stopped", async ({
  school,
}, testInfo) => {
  const outside = await new School().open();
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": testInfo.outputPath(),
    },
  });
  try {
    const page = await browser.newPage();
    const textOf = (selector: string) => () => page.$eval(selector, (each) => each.textContent);
    await page.goto(school.url);
    await expect.poll(textOf("header"), READING).toContain("Ready offline");
    school.close();

    await page.goto(`${school.url}?again`);
    const input = await page.waitForSelector("label::-p-text(Add scans) input");
    const files = [TYPED.file, WRITTEN.file, made("digital.pdf")];
    await (input as ElementHandle<HTMLInputElement>).uploadFile(...files);
    await expect.poll(textOf("[role=status]"), READING).toMatch(/^Finished/);
    await page.locator("button::-p-text(Download JSON)").click();
    await expect(() => {
      const [saved = ""] = readdirSync(testInfo.outputPath());
      const result = JSON.parse(readFileSync(testInfo.outputPath(saved), "utf8"));
      expect(result.errors).toEqual([]);
      for (const answer of [TYPED.answer, WRITTEN.answer, "Il1lI0O0l"]) {
        expect(JSON.stringify(pairsOf(result))).toContain(answer);
      }
    }).toPass({ timeout: 20_000 });

    expect(await page.evaluate(reachFromWorker, outside.url)).toBe("blocked");
    expect(outside.requests).toEqual([]);
  } finally {
    await browser.close();
    outside.close();
  }
});

/** Puppeteer cannot enter Firefox's workers, so this starts one the way that the site does. */
function reachFromWorker(url: string): Promise<string> {
  const code = `fetch("${url}", { mode: "no-cors" }).then(() => "reached", () => "blocked").then(postMessage)`;
  const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Promise((resolve) => {
    new Worker(script, { type: "module" }).onmessage = ({ data }) => resolve(data);
  });
}
