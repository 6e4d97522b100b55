import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import {
  erase,
  expectAnswers,
  openStorage,
  readyOffline,
  storageOf,
  TYPED,
  test,
  WRITTEN,
} from "./device";
import { made } from "./files";
import { School, SITE } from "./school";
import { Site } from "./site";

/** What a host that compresses would have sent so far. It answers 304 for the rest. */
function expectSent({ requests }: School, purpose: string, megabytes: number): void {
  const whole = requests.filter(({ request }) => !request.headers["if-none-match"]);
  const files = whole.map(({ path }) => readFileSync(`${SITE}/${path || "index.html"}`));
  const sent = files.reduce((sum, file) => sum + gzipSync(file, { level: 1 }).length, 0) / 1e6;
  console.log(`${sent.toFixed(1)} MB ${purpose}`);
  expect(sent, purpose).toBeLessThan(megabytes);
}

/** Without CORS, so that only the Content-Security-Policy can stop the request. */
function reach(url: string): Promise<string> {
  return fetch(url, { mode: "no-cors" }).then(
    () => "reached",
    () => "blocked",
  );
}

async function expectConfined(page: Page, outside: School, fewestWorkers: number): Promise<void> {
  const places = [page, ...page.workers()];
  expect(places.length).toBeGreaterThan(fewestWorkers);
  for (const place of places) {
    expect(await (place as Page).evaluate(reach, outside.url), place.url()).toBe("blocked");
  }
  expect(outside.requests).toEqual([]);
}

test("one visit stays within its origin, and the next needs no server", async ({
  playwright,
  launchOptions,
  school,
}, testInfo) => {
  const launch = async () => {
    const profile = testInfo.outputPath("profile");
    const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
    const site = new Site(await context.newPage());
    await site.page.goto(school.url);
    return site;
  };
  const outside = await new School().open();
  let site = await launch();

  await test.step("the first results wait only for what they need", async () => {
    await site.add(TYPED.file);
    await expectAnswers(site, TYPED);
    expect(school.requestsFor("models/")).toEqual([]);
    await expect(site.button("Ready offline")).toBeHidden();
    expectSent(school, "for a typed page", 30);
    await site.add(WRITTEN.file);
    await expectAnswers(site, WRITTEN);
    expectSent(school, "for that and a handwritten one", 45);
  });

  await test.step("no request leaves the origin, or carries anything", async () => {
    await site.read(made("digital.pdf"));
    await readyOffline(site);
    const own = [school.url, `blob:${new URL(school.url).origin}/`, "data:"];
    expect(site.requests.filter((url) => !own.some((start) => url.startsWith(start)))).toEqual([]);
    expect(new Set(school.requests.map(({ request }) => request.method))).toEqual(new Set(["GET"]));
    const queried = site.requests.filter((url) => url.includes("?"));
    expect(queried.filter((url) => !/\/models\/[^?]+\?\w{16}$/.test(url))).toEqual([]);
    expect(site.faults).toEqual([]);
    // Decoding, page, script, ONNX and Tesseract.
    await expectConfined(site.page, outside, 5);
  });

  await test.step("a hard reload loosens nothing", async () => {
    const devtools = await site.page.context().newCDPSession(site.page);
    const loaded = site.page.waitForEvent("load");
    await devtools.send("Page.reload", { ignoreCache: true });
    await loaded;
    await expect(site.status).toHaveText("Ready for your scans");
    await expectConfined(site.page, outside, 3);
    await readyOffline(site);
  });

  await test.step("the same attempt succeeds from a page with no policy", async () => {
    await site.page.goto(`${school.url}licences.txt`);
    expect(await site.page.evaluate(reach, outside.url)).toBe("reached");
  });

  await test.step("a cold start with the server stopped", async () => {
    await site.page.context().close();
    school.close();
    site = await launch();
    await site.add(TYPED.file, WRITTEN.file, made("jpeg2000.pdf"));
    await expectAnswers(site, TYPED, WRITTEN);
    await readyOffline(site);
    await site.page.goto(`${school.url}privacy.html`);
    await expect(site.page.getByRole("heading", { name: "How to check" })).toBeVisible();
    await site.page.goto(`${school.url}classes.html?from=bookmark`);
    await readyOffline(site);
    expect(site.faults).toEqual([]);
  });

  await site.page.context().close();
  outside.close();
});

test("a device that is to keep nothing is given nothing", async ({ coldSite: site, school }) => {
  await site.page.clock.install();
  await site.page.goto(`${school.url}classes.html`);
  const storage = await openStorage(site);
  await storage.getByLabel("Keep nothing on this device").check();
  await erase(storage);
  await expect(site.page.getByRole("heading")).toHaveText("Everything is erased");

  await site.page.getByRole("link", { name: "Open Inkpair again" }).click();
  await site.add(WRITTEN.file);
  await expectAnswers(site, WRITTEN);
  await site.page.clock.runFor(10_000);
  await expect(site.button("Keeping nothing")).toBeVisible();
  expect(await storageOf(site.page)).toEqual({
    caches: [],
    databases: [],
    keys: ["inkpair-keep-nothing"],
    serviceWorkers: 0,
  });
});
