/** A class that has been read, on a full disk, with a dead worker, and on a shared computer. */

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { python } from "../bench/python.js";
import { made } from "./files";
import { READING, type Site, test } from "./site";

const PROJECT = made("class-2.inkpair");
/** Bytes: enough for that class. */
const QUOTA = 12e6;

test.beforeAll(() => python("bench.make_class", PROJECT, "2"));

const saved = (page: Page) => expect(page.getByText("Saved", { exact: true })).toBeVisible();
const firstComment = (page: Page) => page.getByLabel(/^Comment for/).first();

async function openProject({ page, status }: Site): Promise<void> {
  await page.getByLabel("Open a project file").setInputFiles(PROJECT);
  await expect(status).toHaveText("Finished reading 2 scripts", READING);
  await expect(page.locator(".ink image").first()).toHaveAttribute("href", /^blob:/);
}

async function comment(page: Page, text: string): Promise<void> {
  await firstComment(page).fill(text);
  await page.keyboard.press("Enter");
}

/** As another site of the same origin might, in ever smaller pieces until none fits. */
async function fillTheDisk(): Promise<void> {
  const request = indexedDB.open("another site");
  request.onupgradeneeded = () => request.result.createObjectStore("all", { autoIncrement: true });
  await new Promise((resolve) => request.addEventListener("success", resolve));
  for (let size = 1 << 22; size > 1000; ) {
    const change = request.result.transaction("all", "readwrite");
    change.objectStore("all").add(new Blob([new Uint8Array(size)]));
    await new Promise((resolve) => {
      change.oncomplete = change.onabort = resolve;
    });
    if (change.error) size /= 2;
  }
  request.result.close();
}

test("a full quota loses nothing, and the page says what to do", async ({ coldSite, url }) => {
  const { page } = coldSite;
  const browser = await page.context().newCDPSession(page);
  await page.goto(`${url}classes.html`);
  const quota = { origin: new URL(url).origin, quotaSize: QUOTA };
  await browser.send("Storage.overrideQuotaForOrigin", quota);
  await openProject(coldSite);

  await page.evaluate(fillTheDisk);
  await comment(page, "Stored pictures make way for this");
  await coldSite.button("Undo").waitFor();
  await saved(page);
  await page.evaluate(fillTheDisk);
  await comment(page, "Nothing is left to make way for this");
  await expect(page.getByRole("alert")).toContainText("storage is full. Delete an old class");
  const rescued = await coldSite.download("Save a project file");
  expect(rescued.length).toBeGreaterThan(readFileSync(PROJECT).length * 0.9);
  await page.getByRole("link", { name: /^Pile/ }).click();
  await coldSite.add(made("scan.pdf"));
  await expect(page.getByRole("alert").filter({ hasText: /is (too )?full/ })).toHaveCount(2);
  await page.getByRole("link", { name: "Mark", exact: true }).click();

  await page.evaluate(() => void indexedDB.deleteDatabase("another site"));
  await expect(async () => {
    await coldSite.button("Try again").click({ timeout: 1000 });
    await expect(coldSite.button("Try again")).toBeHidden({ timeout: 1000 });
  }).toPass();
  await saved(page);
  await page.reload();
  await expect(firstComment(page)).toHaveValue("Nothing is left to make way for this", READING);
  await expect(coldSite.status).toHaveText("Finished reading 2 scripts");
});

test("with “keep nothing”, a class is in memory alone, and outlives its worker", async ({
  coldSite,
  url,
}) => {
  const { page } = coldSite;
  await page.goto(`${url}classes.html`);
  await page.getByLabel("Keep nothing on this device").check();
  const buffer = readFileSync(PROJECT).subarray(0, -99);
  const damaged = { name: "cut.inkpair", mimeType: "application/zip", buffer };
  await page.getByLabel("Open a project file").setInputFiles(damaged);
  await expect(page.getByRole("alert")).toContainText("has been cut short", READING);
  await openProject(coldSite);
  await comment(page, "Only in this tab");
  await coldSite.button("Undo").waitFor();

  const [worker] = await coldSite.workers("class");
  const closed = worker?.waitForEvent("close");
  await worker?.evaluate("setTimeout(() => { throw new Error('out of memory'); })");
  expect(await closed).toBeDefined();
  coldSite.faults.length = 0;
  await page.getByRole("link", { name: "Export", exact: true }).click();
  expect(String(await coldSite.download("Answers as CSV"))).toContain("Only in this tab");

  const traces = () => page.evaluate(async () => [document.title, await indexedDB.databases()]);
  expect(await traces()).toEqual(["Export · Class · Inkpair", []]);
  const warning = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await warning).type()).toBe("beforeunload");
  await (await warning).accept();
  await expect(coldSite.status).toHaveText("This class is not on this device.");
  expect((await traces())[1]).toEqual([]);
});
