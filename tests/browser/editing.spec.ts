import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { inProject } from "../../scripts/lib/shell.js";
import { made } from "./files";
import { pairsOf, type Site, test } from "./site";

const answerOf = async (site: Site) => pairsOf(await site.result())[0]?.answer;
const namesOf = async (site: Site) => (await site.result()).scripts[0]?.pages;

/** Whether closing the tab would ask first. */
function warnsOnLeaving({ page }: Site): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("pages come in natural order, and move, with their edits, or go", async ({ site }) => {
  await site.add(made("page10.png"), made("page2.png"));
  expect(await namesOf(site)).toEqual(["page2.png", "page10.png"]);
  await site.button("nectar.").click();
  await site.page.keyboard.type("pollen.");
  // A click elsewhere keeps what was typed, and Escape drops it.
  await site.button("collect").click();
  await site.page.keyboard.type("drop");
  await site.page.keyboard.press("Escape");

  await site.button("Move page 2 earlier").click();
  expect(await answerOf(site)).toBe("They collect pollen.");
  await site.button("Remove page 1").click();
  expect(await namesOf(site)).toEqual(["page2.png"]);
  await site.button("Undo").click();
  expect(await answerOf(site)).toBe("They collect pollen.");

  const thumbnails = site.page.getByRole("list", { name: "Order of pages" }).getByRole("listitem");
  await thumbnails.last().dragTo(thumbnails.first());
  expect(await namesOf(site)).toEqual(["page2.png", "page10.png"]);
});

test("a sideways page is shown upright, and stays as the teacher turns it", async ({ site }) => {
  const picture = site.button("Show page 1").locator("img");
  const isTall = () => picture.evaluate((x: HTMLImageElement) => x.naturalHeight > x.naturalWidth);
  await site.add(made("sideways.png"));
  expect(await answerOf(site)).toBe("It is less dense than the water.");
  await expect.poll(isTall).toBe(true);
  await site.button("Rotate page 1").click();
  expect(await answerOf(site)).not.toBe("It is less dense than the water.");
  await expect.poll(isTall).toBe(false);
});

test("corrections outlast a change of language, and download with their ink", async ({ site }) => {
  await site.read(made("page2.png"));
  await site.button("Pages").click();
  await site.button("Download corrections").click();
  await expect(site.page.getByRole("alert")).toHaveText(/No line has been checked/);
  await site.button("Dismiss").click();
  await site.button(/^Starts an answer: /).click();
  await site.page.getByLabel("Text of this line").fill("Ans: It is less dense than the पानी");
  await site.page.keyboard.press("Enter");
  await site.button("Pairs").click();
  await expect(site.button("पानी")).toHaveAttribute("lang", "hi");

  await site.page.getByLabel("Language").selectOption("Hindi");
  expect(JSON.stringify(await site.result())).toContain("less dense than the पानी");
  await site.button("Pages").click();
  const zip = String(await site.download("Download corrections"));
  expect(zip).toMatch(/file\ttext\n\w+\.png\t[^\n]*less dense than the पानी\nPK/);
  await site.button("Undo").click();
  await expect(site.page.getByLabel("Language")).toHaveValue("en");
});

test("a file that is no reader is refused", async ({ site }) => {
  await site.read(made("page2.png"));
  await site.page.getByLabel("Load your own reader").setInputFiles(made("notes.jpg"));
  await expect(site.page.getByRole("alert")).toHaveText(/^notes\.jpg: /);
  await site.button("Dismiss").click();
  expect(await answerOf(site)).toBe("It is less dense than the water.");
});

test("reading can be cancelled and resumed, and an early export says what it lacks", async ({
  site,
}) => {
  await site.read(made("page2.png"));
  await site.add(...Array(6).fill(made("short.jpg")));
  await expect(site.button("Cancel page 7")).toBeVisible();
  await site.button("Cancel").click();
  await expect(site.status).toHaveText(/^Stopped/);
  const early = JSON.parse((await site.download("Download JSON")).toString());
  expect(early.errors).toContain("short.jpg: it had not been read yet.");
  for (const page of [7, 6, 5, 4]) await site.button(`Remove page ${page}`).click();
  await site.button("Resume").click();
  expect(await site.result()).toMatchObject({ scripts: [{ pages: { length: 3 } }], errors: [] });
});

test("a line says why it has its tag, and one key changes it", async ({ site }) => {
  await site.read(made("page2.png"));
  await site.button("Pages").click();
  await site
    .button(/^Starts a question/)
    .first()
    .click();
  await site.page.keyboard.press("ArrowDown");
  const panel = site.page.getByRole("complementary", { name: "This line" });
  await expect(panel.getByRole("button", { pressed: true })).toHaveText(/Starts an answer/);
  await expect(panel.getByRole("listitem").first()).toHaveText(/\w+ \w+/);

  await site.page.keyboard.press("5");
  await expect(site.button(/^Neither: Ans/)).toBeVisible();
  const { scripts } = await site.result();
  expect(scripts[0]?.pairs[0]).toMatchObject({
    answer: "",
    flags: expect.arrayContaining(["unanswered"]),
  });
  expect(scripts[0]?.other[0]?.text).toContain("less dense");

  await site.page.keyboard.press("Control+z");
  await panel.getByRole("textbox").fill("Ans: It weighs less.");
  await site.page.keyboard.press("Enter");
  expect(await answerOf(site)).toBe("It weighs less.");
});

test("Tab visits the doubtful words, and one key takes a suggestion", async ({ site }) => {
  await site.read(made("scrawl.jpg"));
  const doubtful = site.page.locator(".word.doubtful");
  const input = site.page.getByLabel("What the student wrote");
  const words = await doubtful.allInnerTexts();
  expect(words.length).toBeGreaterThan(1);

  await expect(site.button(`Check ${words.length} words`)).toBeVisible();
  await site.button("Text").focus();
  for (const [index, word] of words.entries()) {
    await site.page.keyboard.press("Tab");
    await expect(doubtful.nth(index)).toHaveAttribute("aria-current", "true");
    expect(await input.inputValue()).toContain(word);
  }
  const first = site.page
    .getByRole("region", { name: "Correct a word" })
    .getByRole("button", { name: /^1/ });
  const suggestion = (await first.textContent())?.slice(1) ?? "";
  await site.page.keyboard.press("1");
  await expect(doubtful).toHaveCount(words.length - 1);
  expect((await answerOf(site))?.split(/\s/)).toContain(suggestion);
});

test("a word can be struck out and stays in sight; edits are not lost unawares", async ({
  site,
}) => {
  await site.read(made("page2.png"));
  expect(await warnsOnLeaving(site)).toBe(false);
  await site.button("less").click();
  await site.button("Crossed out").click();
  await expect(site.page.getByRole("deletion")).toHaveText("less");
  expect(await warnsOnLeaving(site)).toBe(true);
  expect(await answerOf(site)).toBe("It is dense than the water.");
  expect(await warnsOnLeaving(site)).toBe(false);
});

test("each view has its download", async ({ site }) => {
  await site.read(made("page2.png"));
  expect(String(await site.download("Spreadsheet"))).toContain(
    '"1","Why does ice float on water?"',
  );
  expect(String(await site.download("Text"))).toContain("A: It is less dense than the water.");
  await site.button("Raw text").click();
  const raw = String(await site.download("Download raw text"));
  expect(raw).toContain("Ans: It is less dense");
  await expect(site.page.locator("pre")).toHaveText(raw);
  await site.button("JSON").click();
  await expect(site.page.locator("pre")).toHaveText(String(await site.download("Download JSON")));
  await site.button("Pages").click();
  const zip = (await site.download("Download labelled case")).toString("latin1");
  expect(zip).toMatch(/page2\/page-1\.jpg\xff\xd8.*"answer": "It is less dense/s);
});

test("a school's CRF is used, and a file that is none is refused", async ({ site }) => {
  const before = await site.read(made("page2.png"));
  await site.button("Pages").click();
  const load = site.page.getByLabel("Load a CRF");
  await load.setInputFiles(made("notes.jpg"));
  await expect(site.page.getByRole("alert")).toHaveText(/^notes\.jpg: /);
  await site.button("Dismiss").click();
  expect(await site.result()).toEqual(before);

  const crf = JSON.parse(readFileSync(inProject("py", "inkpair", "tagging", "crf.json"), "utf8"));
  const buffer = Buffer.from(JSON.stringify({ ...crf, final: { ...crf.final, features: {} } }));
  await load.setInputFiles({ name: "ours.json", mimeType: "application/json", buffer });
  await expect(site.button("Stop using ours.json")).toBeVisible();
  expect(await site.result()).not.toEqual(before);
  await site.button("Stop using ours.json").click();
  await expect(site.button("Stop using ours.json")).toBeHidden();
  expect(await site.result()).toEqual(before);
});
