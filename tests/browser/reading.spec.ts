import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { inVenv } from "../../scripts/lib/setup.js";
import { made, sample } from "./files";
import { expectAlike, pairsOf, test } from "./site";

const ICE = {
  number: "1",
  question: "Why does ice float on water?",
  answer: "It is less dense than the water.",
};

const truthOf = (name: string) =>
  JSON.parse(readFileSync(sample(name, "truth.json"), "utf8")).pairs;

function commandLine(...paths: string[]) {
  const output = execFileSync(inVenv("inkpair"), ["read", "--quick", ...paths], { stdio: "pipe" });
  return pairsOf(JSON.parse(output.toString()));
}

test("a typed scan goes from file to JSON, as on the command line", async ({ site }) => {
  const result = await site.read(sample("typed", "page-1.jpg"));
  expect(result).toMatchObject({ format: 1, scripts: [{ student: null }], errors: [] });
  expectAlike(pairsOf(result), truthOf("typed"), 0.15);
  expectAlike(pairsOf(result), commandLine(sample("typed", "page-1.jpg")), 0.15);
  expect(site.requests.some((url) => url.endsWith("eng.traineddata"))).toBe(true);
});

test("the handwritten sample goes to JSON, as on the command line", async ({ site }) => {
  await site.button("Try a sample").click();
  const result = await site.result();
  const pages = ["page-1.jpg", "page-2.jpg"].map((name) => sample("handwritten", name));
  expectAlike(pairsOf(result), truthOf("handwritten"), 0.26);
  expectAlike(pairsOf(result), commandLine(...pages), 0.26);
  const fifth = site.page.getByRole("article", { name: "Question 5" });
  await expect(fifth.getByRole("img", { name: "The ink on sample-2.jpg" })).toBeVisible();
  await expect(fifth.getByRole("img", { name: "A drawing" }).first()).toBeVisible();
});

test("a born-digital PDF gives its own text, which stays text", async ({ site }) => {
  const result = await site.read(made("digital.pdf"));
  expect(result.scripts[0]?.pages).toEqual(["digital.pdf, page 1", "digital.pdf, page 2"]);
  expect(pairsOf(result)).toEqual([
    {
      number: "1",
      question: "Which tag makes text bold?",
      answer: "The <b>bold</b> tag, not <i>.",
    },
    { number: "2", question: "What can no OCR tell apart?", answer: "The code Il1lI0O0l." },
  ]);
  await expect(site.button("<b>bold</b>")).toBeVisible();
});

test("a page that failed for want of the network can be tried again", async ({
  coldSite: site,
  url,
}) => {
  await site.page.context().route("**/eng.traineddata", (route) => route.abort());
  await site.page.goto(url);
  expect((await site.read(made("page2.png"))).errors).toEqual([
    expect.stringMatching(/^page2\.png: /),
  ]);
  await site.page.context().unrouteAll();
  await site.button("Try again").click();
  expect(pairsOf(await site.result())).toEqual([ICE]);
});

for (const way of ["drop", "paste"]) {
  test(`a file can come by ${way}`, async ({ site }) => {
    const bytes = [...readFileSync(made("page2.png"))];
    await site.page.evaluate(
      ([way, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "image.png"));
        const drop = new DragEvent("drop", { dataTransfer: data });
        dispatchEvent(way === "drop" ? drop : new ClipboardEvent("paste", { clipboardData: data }));
      },
      [way, bytes] as const,
    );
    expect(pairsOf(await site.result())).toEqual([ICE]);
  });
}

test("nothing is asked of another origin, nor TrOCR unbidden", async ({ site, url }) => {
  await site.read(made("short.jpg"), made("scan.pdf"));
  expect(site.requests.some((request) => request.includes("/wheels/"))).toBe(true);
  expect(
    site.requests.filter((request) => !/^(blob|data):/.test(request) && !request.startsWith(url)),
  ).toEqual([]);
  expect(site.requests.filter((request) => request.includes("/trocr/"))).toEqual([]);
  await expect(site.careful).toHaveAccessibleDescription(/Downloads \d+ MB/);
});
