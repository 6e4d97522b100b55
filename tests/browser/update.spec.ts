import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { writeInventory } from "../../scripts/lib/inventory.js";
import { filesUnder } from "../../scripts/lib/shell.js";
import {
  erase,
  expectAnswers,
  openStorage,
  readyOffline,
  storageOf,
  storedAddresses,
  test,
  WRITTEN,
} from "./device";
import { made } from "./files";
import { SITE } from "./school";
import { READING, Site } from "./site";

const PDF = { file: made("digital.pdf"), answer: "Il1lI0O0l" };
const NEIGHBOURS = { caches: ["timetable"], databases: ["timetable"], keys: ["timetable"] };

/** The site as a later build would leave it: the same models, and no script at its old address. */
function writeNextVersion(folder: string): void {
  cpSync(SITE, folder, { recursive: true, filter: (path) => !/trocr|asyncify/.test(path) });
  const assets = join(folder, "assets");
  const scripts = readdirSync(assets).filter((name) => name.endsWith(".js"));
  for (const name of scripts) renameSync(join(assets, name), join(assets, `next-${name}`));
  const mention = new RegExp(`(?<![\\w.-])(${scripts.join("|")})`, "g");
  for (const path of filesUnder(folder).filter((each) => /\.html$|next-/.test(each))) {
    writeFileSync(path, readFileSync(path, "utf8").replace(mention, "next-$1"));
  }
  writeInventory(folder, { building: false });
}

async function storeAsAnotherSite(): Promise<void> {
  localStorage.setItem("timetable", "kept");
  indexedDB.open("timetable");
  await caches.open("timetable");
}

const scriptOf = (page: Page) => page.locator("script[src]").getAttribute("src");

async function expectInClass(site: Site, ...pages: { answer: string }[]): Promise<void> {
  await expect(site.status).toHaveText(
    `Finished reading ${pages.length} script${pages[1] ? "s" : ""}`,
    READING,
  );
  await site.page
    .getByRole("link", { name: /^Export/ })
    .first()
    .click();
  await expectAnswers(site, ...pages);
}

test("an update leaves an open class alone, and erasing leaves nothing of ours", async ({
  coldSite: site,
  school,
}, testInfo) => {
  const { page } = site;
  const other = new Site(await page.context().newPage());
  const oldScripts = async () =>
    (await storedAddresses(other.page)).filter((url) => /assets\/(?!next-).*\.js$/.test(url));

  await page.goto(`${school.url}classes.html`);
  await page.evaluate(storeAsAnotherSite);
  await readyOffline(site);
  await page.getByLabel("Name of the class").fill("9B");
  await page.keyboard.press("Enter");
  await site.add(WRITTEN.file);
  await site.button("Read 1 script").click();
  const address = page.url();

  await test.step("another tab fetches only what has changed", async () => {
    school.folder = testInfo.outputPath("next");
    writeNextVersion(school.folder);
    school.requests.length = 0;
    await other.page.goto(`${school.url}classes.html`);
    await expect(await openStorage(other)).toContainText("An update will be used", READING);
    const others = school.requests.filter(
      ({ path }) => !/next-|\.html$|^[\w-]+\.js(on)?$/.test(path),
    );
    expect(others.map(({ path }) => path)).toEqual([]);
    await other.page.reload();
    expect(await scriptOf(other.page)).toContain("next-");
  });

  await test.step("the old tab still gets files that the server no longer has", async () => {
    // The new version tidies up as soon as it has restored a file that is missing.
    const forget = async (url: string) =>
      (await caches.open(`inkpair ${url}`)).delete("icon-192.png");
    expect(await other.page.evaluate(forget, school.url)).toBe(true);
    await expect.poll(() => storedAddresses(other.page)).toContain(`${school.url}icon-192.png`);
    await expectInClass(site, WRITTEN);
    await page.getByRole("link", { name: /^Pile/ }).first().click();
    await site.add(PDF.file);
    await expectInClass(site, WRITTEN, PDF);
    expect(await scriptOf(page)).not.toContain("next-");
    await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  });

  await test.step("the new version opens the class, and drops the old files", async () => {
    expect(await oldScripts()).not.toEqual([]);
    await page.goto("about:blank");
    await other.page.goto(address);
    await expectInClass(other, WRITTEN, PDF);
    await expect.poll(oldScripts).toEqual([]);
  });

  await test.step("erasing waits for other tabs, and spares other sites", async () => {
    await page.goto(`${school.url}classes.html`);
    school.close();
    await erase(await openStorage(other));
    await expect(other.page.getByRole("heading")).toHaveText("Close Inkpair’s other tabs");
    await page.close();
    await expect(other.page.getByRole("heading")).toHaveText("Everything is erased");
    expect(await storageOf(other.page)).toEqual({ ...NEIGHBOURS, serviceWorkers: 0 });
    expect(other.faults).toEqual([]);
  });
});
