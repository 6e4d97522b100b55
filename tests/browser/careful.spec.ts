import { expect } from "@playwright/test";
import type { Inventory } from "../../site/src/offline/inventory";
import { made } from "./files";
import { pairsOf, READING, type Site, test } from "./site";

/** Milliseconds. One word takes the software adapter about two minutes of processor time. */
const SOFTWARE_GPU = { timeout: 480_000 };

/** Makes the site look as if it had been built without PP-OCR, and TrOCR's export were slow. */
function withoutPpocr({ page }: Site, isBuilding = () => false) {
  return page.route("**/files.json", async (route) => {
    const { files }: Inventory = await (await route.fetch()).json();
    const building = isBuilding();
    const lacking = building ? /\/(ppocr|trocr)\// : /\/ppocr\//;
    await route.fulfill({
      json: { building, files: files.filter(({ path }) => !lacking.test(path)) },
    });
  });
}

/** Runs in the page, and counts the batches of lines that are sent to TrOCR. */
function countEncodings() {
  const tally = { count: 0 };
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.argumentList?.[0]?.value?.model === "trocr-encoder") tally.count += 1;
    postMessage.call(this, message, transfer as StructuredSerializeOptions);
  };
  return tally;
}

test("without PP-OCR, handwriting waits for TrOCR, which takes one click", async ({
  coldSite: site,
  url,
}) => {
  let building = true;
  await withoutPpocr(site, () => building);
  await site.page.goto(url);
  await site.add(made("short.jpg"));
  await expect(site.status).toHaveText(/^Getting ready, with 1 page queued/);
  await expect(site.status).toHaveText(
    /waiting for its reader, which is still being built/,
    READING,
  );
  await expect(site.careful).toBeDisabled();

  building = false;
  await expect(site.status).toHaveText("The handwriting is waiting for its reader");
  await expect(site.page.getByText("No pairs were found")).toBeHidden();
  const early = JSON.parse(String(await site.download("Download JSON")));
  expect(early.errors).toEqual(["short.jpg: it had not been read yet."]);
  expect(site.requests.filter((request) => /\/(trocr|ppocr)\//.test(request))).toEqual([]);
  await site.button(/^Get the handwriting reader \(\d+ MB\)/).click();
  const text = JSON.stringify(pairsOf(await site.result()));
  expect(text).toContain("plants need to grow");
  expect(text).toContain("need water and light");
});

test("a GPU that fails to start is left, and the second reading keeps an edit", async ({
  coldSite: site,
  url,
}) => {
  await site.page.route("**/*.asyncify*.wasm", (route) => route.fulfill({ body: "broken" }));
  await site.page.goto(`${url}?trocr=webgpu`);
  const encodings = await site.page.evaluateHandle(countEncodings);
  await site.read(made("scrawl.jpg"));
  await site.button("plants").first().click();
  await site.page.keyboard.type("ferns\n");
  await site.page.keyboard.press("Escape");
  await site.careful.check();
  await expect(site.status).not.toHaveText(/^Finished/);

  const careful = await site.result();
  await expect(site.careful).toHaveAccessibleDescription(/processor/);
  await expect(site.page.getByText("Read carefully")).toBeVisible();
  await expect(site.page.getByRole("alert")).toHaveCount(0);
  expect(pairsOf(careful)[0]?.question).toContain("ferns");
  // The first was the known answer, on WebAssembly: the GPU never got that far.
  expect(await encodings.evaluate(({ count }) => count)).toBeGreaterThan(1);
});

// Either back end is used only once it has read the known line as its known text, so the GPU here
// gives the same text as WebAssembly does above.
test("WebGPU reads the known line, and losing the device loses no work", async ({
  coldSite: site,
  url,
}) => {
  await withoutPpocr(site);
  await site.page.goto(`${url}?trocr=webgpu`);
  await site.careful.check();
  await expect(site.careful).toHaveAccessibleDescription(/graphics card|processor/, SOFTWARE_GPU);
  await expect(site.careful).toHaveAccessibleDescription(/graphics card/);

  const [worker] = await site.workers("webgpu.worker");
  await worker?.evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function (descriptor) {
      this.destroy();
      return createCommandEncoder.call(this, descriptor);
    };
  });
  const result = await site.read(made("short.jpg"));
  await expect(site.careful).toHaveAccessibleDescription(/processor/);
  expect(result.errors).toEqual([]);
  expect(JSON.stringify(pairsOf(result))).toContain("need water and light");
});
