import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { expect } from "@playwright/test";
import { expectAnswers, openStorage, readyOffline, storedAddresses, test, WRITTEN } from "./device";
import { INSECURE_HOST } from "./school";
import { READING } from "./site";

/** Bytes: more than two of the parts that a download is stored in. */
const SENT_BEFORE_CUT = 6e6;

function corrupt(response: ServerResponse, path: string): void {
  const content = readFileSync(path);
  response.end(content.fill(7, content.length - 100));
}

test("over plain HTTP, a corrupted model is refused and its page can be tried again", async ({
  coldSite: site,
  school,
}) => {
  school.disturb(/ppocr-reader/, Number.POSITIVE_INFINITY, corrupt);
  await site.page.goto(school.url.replace("localhost", INSECURE_HOST));
  expect(await site.page.evaluate("isSecureContext")).toBe(false);
  const { errors } = await site.read(WRITTEN.file);
  expect(errors).toEqual([expect.stringMatching(/^short.jpg: ppocr-reader.onnx .* damaged/)]);

  school.mend();
  await site.button("Try again").first().click();
  await expectAnswers(site, WRITTEN);
});

test("downloads outlast a full disk, a cut line and damage, and can be removed", async ({
  coldSite: site,
  school,
}) => {
  const { origin } = new URL(school.url);
  const devtools = await site.page.context().newCDPSession(site.page);

  await test.step("a full disk stops no reading, and is not called ready", async () => {
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 30e6 });
    await site.page.goto(school.url);
    await site.add(WRITTEN.file);
    await expectAnswers(site, WRITTEN);
    const storage = await openStorage(site);
    await expect(storage).toContainText(/not stored yet, because .* storage is full/, READING);
    await expect(site.page.getByText("Ready offline")).toBeHidden();
  });

  await test.step("a damaged file is fetched again, and so is one that rots later", async () => {
    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    const rotten = await site.page.evaluate(async () => {
      const cache = await caches.open((await caches.keys())[0] ?? "");
      const key = (await cache.keys()).find(({ url }) => url.endsWith(".asm.mjs")) as Request;
      const { size } = await ((await cache.match(key)) as Response).blob();
      await cache.put(key, new Response(new Uint8Array(size)));
      return key.url;
    });
    school.disturb(/hin\.traineddata/, 1, corrupt);
    await site.button("Try again").click();
    await site.page.keyboard.press("Escape");
    await readyOffline(site);
    const mended = site.page.evaluate(async (url) => (await caches.match(url))?.text(), rotten);
    expect(await mended).toContain("function");
  });

  await test.step("a download that is cut off goes on from there after a reload", async () => {
    const name = "trocr-decoder.0.data";
    const parts = async () => (await storedAddresses(site.page)).filter((url) => /parts/.test(url));
    // Its other weights never come, which spares the test their size.
    school.disturb(/[1-9]\.data$/, Number.POSITIVE_INFINITY, () => {});
    school.disturb(/decoder\.0\.data$/, 1, (response, path) => {
      response.write(readFileSync(path).subarray(0, SENT_BEFORE_CUT));
    });
    await site.careful.check();
    await expect(site.careful).toHaveAccessibleDescription(/Downloading: [1-9]%/);
    await expect.poll(parts).not.toEqual([]);
    await site.page.reload();
    await site.careful.check();
    await expect
      .poll(() => storedAddresses(site.page))
      .toContainEqual(expect.stringContaining(name));
    const ranges = school.requestsFor(name).map(({ headers }) => headers.range);
    expect(ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]/)]);

    const storage = await openStorage(site);
    await storage.getByRole("button", { name: "Remove the careful reader" }).click();
    await expect
      .poll(() => storedAddresses(site.page))
      .not.toContainEqual(expect.stringMatching(/trocr|parts/));
  });
});
