import { mkdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { PYTHON } from "../../scripts/lib/setup.js";
import { inProject, run } from "../../scripts/lib/shell.js";
import { made } from "./files";
import { pairsOf, test } from "./site";

test.beforeAll(async () => {
  mkdirSync(made(""), { recursive: true });
  await run(PYTHON, ["-m", "pages.indic", made("")], { cwd: inProject("tests") });
});

test("a handwritten Hindi page is read, by models that load only then", async ({
  coldSite: site,
  url,
}) => {
  const fetched = () => site.requests.filter((each) => /hindi|numerals|hin\.trained/.test(each));
  await site.page.goto(url);
  await site.page.getByLabel("Language").selectOption("Hindi");
  expect(fetched()).toEqual([]);

  const pairs = pairsOf(await site.read(made("hindi.png")));
  expect(pairs.map((pair) => pair.number)).toEqual(["1", "2", "3"]);
  expect(pairs[0]?.question).toMatch(/^भारत की राजधानी/);
  expect(pairs[1]?.answer).toContain("पानी से अपना भोजन");
  expect(fetched().join()).toContain("hindi.onnx");

  await test.step("and in Bangla, print is read and handwriting is flagged", async () => {
    await site.button("New script").click();
    await site.page.getByLabel("Language").selectOption("Bangla");
    const [first] = (await site.read(made("bangla.png"))).scripts[0]?.pairs ?? [];
    expect(first).toMatchObject({ number: "1", question: "বাংলাদেশের রাজধানীর নাম কী?" });
    expect(first?.answer).toContain("[…]");
    expect(first?.flags).toContain("unread");
  });

  await test.step("until a school's own reader reads it", async () => {
    await site.button("New script").click();
    await site.page.getByLabel("Load your own reader").setInputFiles(made("ours.onnx"));
    await expect(site.page.getByText("Reader: ours.onnx")).toBeVisible();
    expect(pairsOf(await site.read(made("bangla.png")))[0]?.answer).toContain("ॐ");
  });
});
