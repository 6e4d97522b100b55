/** One class from a PDF to its exports. The tests follow one another, in one browser profile. */

import { execFileSync } from "node:child_process";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { PYTHON } from "../../scripts/lib/setup.js";
import { made } from "./files";
import { READING, type Result, Site, test } from "./site";

const PAPER = "1. Why does ice float on water? [2]\n2. Name a noble gas. [1]";
const FIRST_SHEET = `import io, json, sys, openpyxl
book = openpyxl.load_workbook(io.BytesIO(sys.stdin.buffer.read()))
print(json.dumps(list(book.worksheets[0].values)))`;

let site: Site;
let page: Page;

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  page = await (await browser.newContext({ serviceWorkers: "block" })).newPage();
  site = new Site(page);
});
test.afterEach(() => expect(site.faults).toEqual([]));
test.afterAll(() => page.context().close());

const step = (name: string) => page.getByRole("link", { name: new RegExp(`^${name}`) }).first();
const scripts = () => page.getByRole("list", { name: "Scripts" }).getByRole("listitem");
const saved = () => expect(page.getByText("Saved", { exact: true })).toBeVisible();

/** Reaches a control with Tab alone, as someone without a mouse must. */
async function tabTo(target: Locator): Promise<void> {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

async function press(target: Locator): Promise<void> {
  await tabTo(target);
  await page.keyboard.press("Enter");
}

/** Playwright would put a tab character in the field, rather than press the key. */
async function type(keys: string): Promise<void> {
  for (const key of keys)
    await (key === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(key));
}

async function choose(label: string, path: string): Promise<void> {
  await tabTo(page.getByLabel(label));
  await page.getByLabel(label).setInputFiles(path);
}

async function expectAccessible(): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => [id, nodes[0]?.html])).toEqual([]);
}

async function result(): Promise<Result> {
  await step("Export").click();
  return JSON.parse((await site.download("Download JSON")).toString());
}

/** Every record of every database as text, with its files and the roster's own file spelt out. */
async function everythingStored(): Promise<string> {
  const answer = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const texts: (string | Promise<string>)[] = [];
  const spell = (key: string, value: unknown) => {
    if (value instanceof Blob) texts.push(value.text());
    return key === "content" ? atob(String(value)) : value;
  };
  for (const { name = "" } of await indexedDB.databases()) {
    const db = await answer(indexedDB.open(name));
    for (const store of db.objectStoreNames) {
      const records = await answer(db.transaction(store).objectStore(store).getAll());
      texts.unshift(JSON.stringify(records, spell).replaceAll("\\", ""));
    }
    db.close();
  }
  return (await Promise.all(texts)).join("\n");
}

test("a pile is split by keyboard, with blank backs folded away, before any reading", async ({
  url,
}) => {
  await page.goto(`${url}classes.html`);
  await tabTo(page.getByLabel("Name of the class"));
  await expectAccessible();
  await page.keyboard.type("9B\n");
  await choose("Add scans", made("pile.pdf"));
  await tabTo(page.getByLabel("Pages in a script"));
  await page.keyboard.type("3\n");
  await expect(scripts()).toHaveCount(3);
  await expect(site.button("1 folded away")).toHaveCount(3);
  await expect(site.status).toHaveText("3 scripts, not yet read");
  await expectAccessible();

  await press(site.button("Page 2 of Script 1"));
  await expectAccessible();
  await press(site.button("Start a new script here"));
  await expect(scripts()).toHaveCount(4);
  await press(site.button("Join Script 2 to the one before"));
  await expect(scripts()).toHaveCount(3);
  expect(site.requests.filter((url) => url.includes("openpyxl"))).toEqual([]);
});

test("reading resumes after a reload, and a doubtful name waits for the teacher", async () => {
  // From within the page, or the reading could be over before the click arrived.
  await site.status.evaluate((status) => {
    const cancel = () => status.parentElement?.querySelector("button")?.click();
    const watcher = new MutationObserver(() => {
      if (!/^Reading page [2-6] of 6/.test(status.textContent)) return;
      watcher.disconnect();
      cancel();
    });
    watcher.observe(status, { subtree: true, characterData: true, childList: true });
  });
  await press(site.button("Read 3 scripts"));
  await expect(site.status).toHaveText(/^Stopped, with [1-5] page/, READING);
  await saved();
  await page.reload();
  await expect(site.status).toHaveText(/^(Reading page [2-6]|Getting ready, with [1-5] )/, READING);
  await choose("Load a roster", made("roster.csv"));
  await expect(site.status).toHaveText("Finished reading 3 scripts", READING);

  const queue = page.getByRole("region", { name: "To check" });
  await expect(queue.getByRole("combobox")).toHaveCount(1);
  await expectAccessible();
  await tabTo(queue.getByLabel("Student of Script 3"));
  await page.keyboard.type("Grace M");
  await press(site.button("Confirm"));
  await expect(page.getByRole("region", { name: "No script" })).toContainText("Grace Hopper");
});

test("marks, comments and corrections go in by keyboard, and outlive a reload", async () => {
  await press(step("Paper"));
  await press(site.button("Take from the scripts"));
  const paper = page.getByLabel("The paper’s questions");
  await expect(paper).toHaveValue(/^1\) Why does ice.*\n2\) Name a noble/);
  await paper.fill(PAPER);
  await expect(page.getByText("2 questions, 3 marks")).toBeVisible();
  await expectAccessible();
  await press(site.button("Confirm the paper"));

  await expect(page.getByLabel("Mark for Ada Lovelace")).toBeFocused();
  await page.keyboard.type("7\n");
  await expect(page.getByRole("alert")).toHaveText("Question 1 is out of 2.");
  await type("2\n0.5\t= 12 <b>why?</b>\n");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ControlOrMeta+a");
  await type("Because it is colder.\t0\n");
  await expect(page.getByLabel("Mark for Ada Lovelace, Alan Turing")).toBeFocused();
  await page.keyboard.type("1\n1\n");
  await expect(page.getByText("3 of 3 marked")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByText("2 of 3 marked")).toBeVisible();
  await expectAccessible();
  await saved();

  await page.reload();
  await page.getByLabel("Hide names").check();
  await page.getByLabel("Search the answers").fill("COLDER");
  await expect(page.getByRole("article")).toHaveAccessibleName("Script 3");
  await expect(page.getByText("Read as: Because it is cold.")).toBeVisible();

  await press(step("Export"));
  await expectAccessible();
  const input = await site.download("Spreadsheet");
  const rows: unknown[][] = JSON.parse(
    execFileSync(PYTHON, ["-c", FIRST_SHEET], { input }).toString(),
  );
  const marksOf = (name: string) =>
    rows.find((row) => row.includes(name))?.filter((cell) => typeof cell === "number");
  expect(marksOf("Ada Lovelace")).toEqual([2, 1, 3]);
  expect(marksOf("Alan Turing")).toEqual([0.5, 1, 1.5]);
  expect(marksOf("Grace Murray")).toEqual([0, 0]);
  expect(marksOf("Grace Hopper")).toEqual([]);
  expect(String(await site.download("Filled roster"))).toContain("Alan Turing,1002,1.5");
  expect(String(await site.download("Marks as CSV"))).toContain("Ada Lovelace");
  expect(String(await site.download("Answers as CSV"))).toContain("colder");
  const report = String(await site.download("Reports"));
  expect(report).toContain("= 12 &lt;b&gt;why?");
  expect(report).toContain("data:image/jpeg");
});

test("the word editor corrects a class's words, and a struck word stays out", async () => {
  await page.getByRole("link", { name: "Mark", exact: true }).click();
  await page.getByLabel("Check words").check();
  await site.button("dense").click();
  await page.keyboard.type("dence\n");
  await site.button("less").click();
  await site.button("Crossed out").click();
  await page.getByLabel("Check words").uncheck();
  const text = page.getByLabel("Answer of Script 1");
  await expect(text).toHaveValue("It is dence than water.");
  await text.fill("It is dence than the water.");
  expect((await result()).scripts[0]?.answers[0]).toMatchObject({
    text: "It is dence than the water.",
    machine_text: "It is less dense than water.",
  });
});

test("pairs are merged, split and reassigned, and each step is undone", async () => {
  const before = await result();
  await step("Scripts").click();
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(2);
  await expectAccessible();
  await site.button("Join to the one before").click();
  await expect(cards).toHaveCount(1);
  await page.getByLabel("Split answer 1 at").selectOption({ index: 3 });
  await site.button("Start an answer here").click();
  await page.getByLabel("Question of answer 2").selectOption("");
  await expect(page.getByText("1 answer fits no question of the paper.")).toBeVisible();
  for (const _ of ["reassign", "split", "merge"]) await site.button("Undo").click();
  expect(await result()).toEqual(before);
});

test("the paper is taken from a scan, and stray marks are warned of before it is confirmed", async () => {
  await step("Paper").click();
  await page.getByLabel("Take from a file or scan").setInputFiles(made("page10.png"));
  await expect(page.getByLabel("The paper’s questions")).toHaveValue(/^2\) What do bees/, READING);
  await expect(page.getByText("You have marked question 1, which this list lacks.")).toBeVisible();
  await step("Export").click();
});

test("a second tab can neither open nor delete the class, and a project file copies it", async ({
  url,
}) => {
  const before = await result();
  const buffer = await site.download("Project file");
  const first = page;
  page = await first.context().newPage();
  site = new Site(page);
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(`${url}classes.html`);
  await site.button("Delete 9B").click();
  await expect(page.getByRole("alert")).toContainText("open in another tab");
  await page.getByRole("link", { name: /^9B/ }).click();
  await expect(site.status).toContainText("open in another tab");
  await first.close();
  await expect(site.status).toHaveText("Finished reading 3 scripts", READING);

  await step("Classes").click();
  await expect(async () => {
    await site.button("Delete 9B").click();
    await expect(site.status).toHaveText("No classes on this device yet.", { timeout: 2000 });
  }).toPass();
  const file = { name: "9B.inkpair", mimeType: "application/zip", buffer };
  await page.getByLabel("Open a project file").setInputFiles(file);
  await expect(site.status).toHaveText("Finished reading 3 scripts", READING);
  await expect(page.locator(".ink image").first()).toHaveAttribute("href", /^blob:/);
  expect(await result()).toEqual(before);
});

test("a deleted student is nowhere in storage, and the pile's other pages are", async () => {
  const before = await result();
  expect(await page.evaluate(everythingStored)).toMatch(/Turing.*%PDF/s);
  await step("Names").click();
  await site.button("Delete Alan Turing").click();
  await expectAccessible();
  await site.button("Delete for good").click();
  await expect(page.getByRole("dialog")).toBeHidden(READING);
  await saved();
  await expect(site.button("Undo")).toBeHidden();
  const stored = await page.evaluate(everythingStored);
  expect(stored).not.toMatch(/Turing|why\?<|%PDF|"air"|pile.pdf, page [456]/);
  expect(stored).toContain("Lovelace");

  await page.reload();
  expect((await result()).scripts).toEqual([before.scripts[0], before.scripts[2]]);
  expect(String(await site.download("Filled roster"))).not.toContain("Turing");
  expect(String(await site.download("Reports"))).toContain("data:image/jpeg");
  expect(String(await site.download("Download corrections"))).toContain("labels.tsv");
});

test("files given as one script become a class, whose pages can be rearranged", async ({ url }) => {
  await page.goto(url);
  await site.add(made("page2.png"), made("page10.png"));
  await site.button("Split into scripts").click();
  await expect(site.status).toHaveText("2 scripts, not yet read", READING);
  await site.button("Page 1 of Script 2").dragTo(site.button("Page 1 of Script 1"));
  await expect(scripts()).toHaveCount(1);
  await site.button("Page 2 of Script 1").click();
  await page.getByLabel("Replace").setInputFiles(made("sideways.png"));
  await expect(site.button("1 folded away")).toBeVisible();
  await site.button("Page 2 of Script 1").click();
  await site.button("Rotate").click();
  await site.button("Move earlier").click();
  await site.button("Close").click();
  await site.button("Read 1 script").click();
  await expect(site.status).toHaveText("Finished reading 1 script", READING);
  const [script] = (await result()).scripts;
  expect(script?.pages).toEqual(["sideways.png", "page10.png"]);
  expect(script?.pairs[0]?.answer).toContain("less dense");
});
