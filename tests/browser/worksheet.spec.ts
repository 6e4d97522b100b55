/** A worksheet and its blank. The tests follow one another, so that the blank is read only once. */

import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { PYTHON } from "../../scripts/lib/setup.js";
import { inProject, run } from "../../scripts/lib/shell.js";
import type { Blank } from "../../site/src/python/types.generated";
import { made } from "./files";
import { pairsOf, READING, Site, test } from "./site";

type Point = [x: number, y: number];

/** Around the note at the top of the filled sheet, in fractions of the page. */
const NOTE: [Point, Point] = [
  [0.6, 0.04],
  [0.88, 0.1],
];

let site: Site;
let page: Page;
let editor: Locator;

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser, url }) => {
  const env = { ...process.env, PYTHONPATH: inProject("tests") };
  await run(PYTHON, [inProject("tests", "browser", "make_worksheet.py"), made("")], { env });
  const context = await browser.newContext({ hasTouch: true, serviceWorkers: "block" });
  site = new Site(await context.newPage());
  page = site.page;
  editor = page.getByRole("dialog", { name: "Answer regions" });
  await page.goto(url);
});

test.afterEach(() => expect(site.faults).toEqual([]));
test.afterAll(() => page.context().close());

const regions = () => editor.locator(".region:not(.is-option)");
const selected = () => editor.locator(".region[aria-current=true]");
const edit = () => site.button(/^Edit the blank/).click();
const addBlank = (file: Parameters<Locator["setInputFiles"]>[0]) =>
  page.getByLabel("Add a blank worksheet").setInputFiles(file);

async function pairNumbered(number: string) {
  return (await site.result()).scripts[0]?.pairs.find((pair) => pair.number === number);
}

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error("it is not on show");
  return box;
}

async function onSheet([across, down]: Point): Promise<Point> {
  const { x, y, width, height } = await boxOf(editor.getByRole("img"));
  return [x + across * width, y + down * height];
}

async function middleOf(element: Locator): Promise<Point> {
  const { x, y, width, height } = await boxOf(element);
  return [x + width / 2, y + height / 2];
}

async function dragMouse(from: Point, to: Point): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Until then the compositor may still take a finger on the sheet for a scroll. */
function untilPainted(): Promise<unknown> {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

async function dragFinger([x, y]: Point, [toX, toY]: Point): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  for (const share of [0, 0.5, 1]) {
    const touchPoints = [{ x: x + share * (toX - x), y: y + share * (toY - y) }];
    await screen.send("Input.dispatchTouchEvent", {
      type: share ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function expectAccessible(): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0]?.html])).toEqual([]);
}

test("a blank's regions are proposed, and a page that was read is read again", async () => {
  await expectAccessible();
  await site.read(made("quiz-filled.jpg"));
  await addBlank(made("quiz.png"));
  await expect(editor).toBeVisible(READING);
  await expect(site.button(/^2 Which .* noble gas\?: A marked option$/)).toBeVisible();
  await expectAccessible();
  await site.button("Done").click();

  expect(pairsOf(await site.result())).toMatchObject([
    { number: "1", answer: "Earth" },
    { number: "2", answer: "Neon" },
    { number: "3" },
    { number: "4", question: "Why does ice float on water?", answer: "It is less dense" },
  ]);
  await expect(page.getByText(/has ink outside the answer regions/)).toBeVisible();
  await expect(page.getByRole("button", { name: /salt water/ })).toBeVisible();
  await expectAccessible();
});

test("two ticks are flagged, and the teacher says which was meant", async () => {
  const card = page.getByRole("article", { name: "Question 3" });
  await expect(card).toContainText("Unclear choice");
  await card.locator(".answer .word").click();
  const words = page.getByRole("region", { name: "Correct a word" });
  await words.getByRole("button", { name: "Iron" }).click();
  await page.keyboard.press("Escape");
  await expect(card).not.toContainText("Unclear choice");
  expect((await pairNumbered("3"))?.answer).toBe("Iron");
});

test("a region is drawn and named, and corrections outlast the new reading", async () => {
  await site.button("Earth").click();
  await page.keyboard.type("Erth");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");

  await edit();
  const before = await regions().count();
  await dragMouse(await onSheet(NOTE[0]), await onSheet(NOTE[1]));
  await expect(regions()).toHaveCount(before + 1);
  await editor.getByLabel("Number", { exact: true }).fill("5");
  await editor.getByLabel("It holds").selectOption("answer");
  await editor.getByRole("textbox", { name: "Question" }).fill("What is the sea made of?");
  await expectAccessible();
  await site.button("Done").click();

  expect(await pairNumbered("5")).toMatchObject({
    question: "What is the sea made of?",
    answer: "salt water",
  });
  expect((await pairNumbered("1"))?.answer).toBe("Erth");
  await expect(page.getByText(/has ink outside the answer regions/)).toBeHidden();
});

test("a region is moved, resized and deleted by mouse, keys and touch, with undo", async () => {
  await edit();
  await site.button(/^5 What .*: Text$/).click();
  const first = await boxOf(selected());
  const [x, y] = await middleOf(selected());
  await dragMouse([x, y], [x - 40, y + 10]);
  expect((await boxOf(selected())).x).toBeCloseTo(first.x - 40, -1);
  const [cornerX, cornerY] = await middleOf(selected().locator(".se"));
  await dragMouse([cornerX, cornerY], [cornerX + 30, cornerY]);
  expect((await boxOf(selected())).width).toBeCloseTo(first.width + 30, -1);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect.poll(() => boxOf(selected())).toEqual(first);

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+ArrowDown");
  const nudged = await boxOf(selected());
  expect([nudged.x < first.x, nudged.height > first.height]).toEqual([true, true]);
  await dragFinger([x, y], [x - 60, y]);
  await expect.poll(async () => (await boxOf(selected())).x).toBeCloseTo(nudged.x - 60, -1);

  const before = await regions().count();
  await site.button("Draw").click();
  await expect(site.button("Draw")).toHaveAttribute("aria-pressed", "true");
  await untilPainted();
  await dragFinger(await onSheet([0.1, 0.03]), await onSheet([0.3, 0.08]));
  await expect(regions()).toHaveCount(before + 1);
  await page.keyboard.press("Delete");
  await expect(regions()).toHaveCount(before);

  const undo = editor.getByRole("button", { name: "Undo" });
  while (await undo.isEnabled()) await undo.click();
  await site.button("Done").click();
  // Nothing was changed in the end, so nothing is read again.
  expect(await site.status.textContent()).toMatch(/^Finished/);
});

test("a layout is saved, holds no student's words, and is used again", async () => {
  await edit();
  await site.button(/^1 The planet .*: Text$/).click();
  await editor.getByLabel("Type", { exact: true }).selectOption("list");
  await editor.getByLabel("What may be written").fill("Mars\n Earth \n\n");
  const buffer = await site.download("Save layout");
  await site.button("Done").click();
  const layout: Blank = JSON.parse(String(buffer));
  const field = layout.pages[0]?.fields.find(({ number }) => number === "1");
  expect(field).toMatchObject({ kind: "list", values: ["Mars", "Earth"] });
  expect(String(buffer)).not.toMatch(/Lovelace|salt water/);

  await site.button("New script").click();
  await site.button("Stop using the blank").click();
  const file = { name: "quiz.layout.json", mimeType: "application/json" };
  await addBlank({ ...file, buffer: buffer.subarray(0, 500) });
  await expect(page.getByRole("alert")).toHaveText(/quiz\.layout\.json: .*damaged/);
  await site.button("Dismiss").click();
  await addBlank({ ...file, buffer });
  await expect(site.button(/^Edit the blank/)).toBeVisible();
  await site.add(made("quiz-filled.jpg"));
  expect((await pairNumbered("5"))?.answer).toBe("salt water");
});

test("a bad scan is named and can be replaced, and an empty back is shown as such", async () => {
  await site.button("New script").click();
  await site.read(made("quiz-blurred.jpg"), made("quiz-reverse.png"));
  const thumbnails = page.getByRole("list", { name: "Order of pages" }).getByRole("listitem");
  await expect(thumbnails).toHaveText([/Blurred/, /Nothing written/]);
  const warning = page.locator(".notice", { hasText: "quiz-blurred.jpg is blurred" });
  await warning.getByLabel("Replace").setInputFiles(made("quiz-filled.jpg"));
  await expect(warning).toBeHidden();
  expect((await site.result()).scripts[0]).toMatchObject({
    pages: ["quiz-filled.jpg", "quiz-reverse.png"],
    warnings: [],
  });
});
