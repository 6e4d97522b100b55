/** Classes that filled in a blank, or that gave only their numbers. */

import { expect } from "@playwright/test";
import { PYTHON } from "../../scripts/lib/setup.js";
import { inProject, run } from "../../scripts/lib/shell.js";
import { made } from "./files";
import { READING, type Result, type Site, test } from "./site";

const scan = (name: string) => made(`classes/${name}`);

test.beforeAll(() => run(PYTHON, [inProject("tests", "class_scans.py"), scan("")]));

async function newClass(site: Site, url: string): Promise<void> {
  await site.page.goto(`${url}classes.html`);
  await site.button("New class").click();
  await expect(site.status).toHaveText("Ready for your scans", READING);
}

async function exported(site: Site): Promise<Result> {
  await site.page.getByRole("link", { name: "Export", exact: true }).click();
  return JSON.parse((await site.download("Download JSON")).toString());
}

test("a blank is the paper, splits a TIFF's pile, and shows which sheet is lost", async ({
  coldSite: site,
  url,
}) => {
  const { page } = site;
  await newClass(site, url);
  await site.add(scan("pile.tif"));
  await page.getByLabel("Add a blank worksheet").setInputFiles(scan("blank.pdf"));
  await site.button("Done").click(READING);
  await expect(page.getByLabel("How to split the pile")).toHaveValue("blank");
  await site.button("Split the pile").click();
  await expect(site.status).toHaveText("Finished reading 3 scripts", READING);
  const second = page.getByRole("listitem", { name: "Script 2" });
  await expect(second).toContainText("Page 2 of the blank is missing");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await page.reload();
  await page.getByRole("link", { name: /^Pile/ }).click();
  await expect(site.button("Edit the blank’s regions")).toBeVisible();
  const { scripts } = await exported(site);
  expect(scripts.map(({ student, answers }) => [student, answers[2]?.text])).toEqual([
    ["Ada Okafor", "Nectar"],
    ["Ben Ito", ""],
    ["Cy Novak", "Nectar"],
  ]);
});

test("Bangla candidate numbers, in a zip of folders, are matched to a roster", async ({
  coldSite: site,
  url,
}) => {
  const { page } = site;
  await newClass(site, url);
  await site.add(scan("numbered.zip"));
  await site.button("Read 2 scripts").click(READING);
  await page.getByLabel("Load a roster").setInputFiles(scan("numbered.csv"));
  await expect(site.status).toHaveText("Finished reading 2 scripts", READING);
  await expect(page.getByRole("region", { name: "No script" })).toContainText("অমল");
  const { scripts } = await exported(site);
  expect(scripts.map(({ student, student_id }) => [student, student_id])).toEqual([
    ["মিতা দাস", "2047"],
    ["রিনা সেন", "3158"],
  ]);
});
