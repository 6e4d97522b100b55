/** For tests of what the site keeps on a device. */

import { expect, type Locator, type Page } from "@playwright/test";
import { made } from "./files";
import { School } from "./school";
import { test as base, pairsOf, READING, type Site } from "./site";

export const TYPED = { file: made("page2.png"), answer: "less dense than the water" };
export const WRITTEN = { file: made("short.jpg"), answer: "need water and light" };

export const test = base.extend<{ school: School }>({
  serviceWorkers: "allow",
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  school: async ({}, use) => {
    const school = await new School().open();
    await use(school);
    school.close();
  },
});

export async function expectAnswers(site: Site, ...pages: { answer: string }[]): Promise<void> {
  const result = await site.result();
  expect(result.errors).toEqual([]);
  for (const { answer } of pages) expect(JSON.stringify(pairsOf(result))).toContain(answer);
}

export async function readyOffline(site: Site): Promise<void> {
  await expect(site.button("Ready offline")).toBeVisible(READING);
}

export async function openStorage({ page }: Site) {
  await page.getByTitle("Storage and privacy").click();
  return page.getByRole("dialog", { name: "Storage and privacy" });
}

export async function erase(storage: Locator): Promise<void> {
  await storage.getByRole("button", { name: "Erase everything" }).click();
  await storage.getByRole("button", { name: "Yes, erase" }).click();
}

export function storageOf(page: Page) {
  return page.evaluate(async () => ({
    caches: await caches.keys(),
    databases: (await indexedDB.databases()).map(({ name }) => name),
    keys: [...Object.keys(localStorage), ...Object.keys(sessionStorage)],
    serviceWorkers: (await navigator.serviceWorker.getRegistrations()).length,
  }));
}

export function storedAddresses(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const all = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(all)).flat().map(({ url }) => url);
  });
}
