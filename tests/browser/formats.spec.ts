import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { made } from "./files";
import { pairsOf, READING, type Site, test } from "./site";

const ICE = {
  number: "2",
  question: "Why does water freeze?",
  answer: "Because the night was cold.",
};
const BEES = { number: "3", question: "What do bees collect?", answer: "They collect nectar." };
const PASSWORD = "sésame";

const form = (name: string) => made(`forms/${name}`);

async function givePassword({ page }: Site, name: string, password: string): Promise<void> {
  await page.getByLabel(`Password for ${name}`).fill(password);
  await page.keyboard.press("Enter");
}

test("a plain image loads no decoder", async ({ coldSite: site, url }) => {
  await site.page.goto(url);
  expect(pairsOf(await site.read(form("clean.png")))).toEqual([ICE]);
  expect(site.requests.filter((each) => /\/(pdf|tiff|heif|libheif|zip)-/.test(each))).toEqual([]);
});

const GROUPS = { images: [ICE], pdfs: [ICE], askew: [ICE], "two-pages": [ICE, BEES] };

for (const [group, pairs] of Object.entries(GROUPS)) {
  test(`${group}: each form gives the clean scan's pairs`, async ({ site }) => {
    const names = readdirSync(form(group));
    expect(names).not.toEqual([]);
    for (const name of names) {
      const result = await site.read(form(`${group}/${name}`));
      expect.soft({ pairs: pairsOf(result), errors: result.errors }, name).toEqual({
        pairs,
        errors: [],
      });
      if (name !== names.at(-1)) await site.button("New script").click();
    }
  });
}

test("a PDF's annotations are read", async ({ site }) => {
  expect(pairsOf(await site.read(made("annotated.pdf")))[0]?.answer).toBe("Added on a tablet.");
});

test("a dropped folder is read in order, without the system's files", async ({ site }) => {
  const browser = await site.page.context().newCDPSession(site.page);
  const data = { items: [], files: [form("folder")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  const result = await site.result();
  expect(result.scripts[0]?.pages).toEqual(["ada/scan.png", "ada/scan (1).png"]);
  expect(pairsOf(result)).toEqual([ICE, BEES]);
  await expect(site.page.getByRole("alert")).toHaveCount(0);
});

test("each bad file is named with its cause, and the good one is read", async ({ site }) => {
  const causes: Record<string, string> = JSON.parse(readFileSync(form("causes.json"), "utf8"));
  const bad = Object.keys(causes).map((name) => form(`bad/${name}`));
  const result = await site.read(...bad, form("clean.png"));
  const errors = Object.fromEntries(result.errors.map((error) => [error.split(":")[0], error]));
  for (const [name, cause] of Object.entries(causes)) {
    expect.soft(errors[name] ?? "no error", name).toContain(cause);
  }
  await expect(site.page.getByRole("alert")).toHaveCount(bad.length);
  expect(pairsOf(result)).toEqual([ICE]);
});

test("a damaged page costs only itself", async ({ site }) => {
  const result = await site.read(form("damaged-page.pdf"));
  expect(result.errors).toEqual([expect.stringMatching(/page 2: This page is damaged/)]);
  expect(pairsOf(result)).toEqual([ICE, BEES]);
});

test("a locked PDF can be skipped, and one password opens its like", async ({ site }) => {
  await site.add(form("locked-1.pdf"));
  await site.button("Skip this file").click();
  await expect(site.page.getByRole("alert")).toHaveText(/^locked-1.pdf: .*password/);
  await site.add(form("locked-1.pdf"), form("locked-2.pdf"));
  await givePassword(site, "locked-1.pdf", "open");
  await expect(site.page.getByRole("dialog")).toContainText("That password is wrong");
  await givePassword(site, "locked-1.pdf", PASSWORD);
  const result = await site.result();
  expect([pairsOf(result), result.errors]).toEqual([[ICE, BEES], []]);
});

test("a reopened class asks for its password again", async ({ coldSite: site, url }) => {
  await site.page.goto(`${url}classes.html`);
  await site.page.getByLabel("Name of the class").fill("9B");
  await site.page.keyboard.press("Enter");
  await site.add(form("locked-1.pdf"));
  await givePassword(site, "locked-1.pdf", PASSWORD);
  await expect(site.status).toHaveText("1 script, not yet read", READING);
  await site.page.reload();
  await givePassword(site, "locked-1.pdf", PASSWORD);
  await site.button("Read 1 script").click();
  await expect(site.status).toHaveText("Finished reading 1 script", READING);
});

test("a decoder that is killed is started again", async ({ site }) => {
  await site.read(form("pdfs/ccitt.pdf"));
  const [decoder] = await site.workers("decode");
  await decoder?.evaluate("addEventListener('message', () => close())");
  await site.add(form("two-pages/pages.tif"));
  await expect.poll(async () => (await site.result()).scripts[0]?.pages.length).toBe(3);
  expect(await site.workers("decode")).toHaveLength(1);
  expect(await site.workers("decode")).not.toContain(decoder);
});
