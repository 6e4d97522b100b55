/** Workers that die or hang. Each fault is laid as a trap, which the worker's next call springs. */

import { expect, type Worker } from "@playwright/test";
import { expectAnswers, TYPED, WRITTEN } from "./device";
import { type Site, test } from "./site";

/** Runs in a worker. It strikes as the worker sends its next message, which is then never sent. */
function layTrap(how: "die" | "hang" | "crash") {
  // Nobody knows which of a pool will get the call, so the first to strike disarms the others.
  const others = new BroadcastChannel("traps");
  const [sendOwn, sendOnPort] = [self.postMessage, MessagePort.prototype.postMessage];
  others.onmessage = () => {
    self.postMessage = sendOwn;
    MessagePort.prototype.postMessage = sendOnPort;
  };
  const strike = () => {
    others.postMessage("disarm");
    console.log("sprung");
    if (how === "die") self.close();
    if (how === "crash") reportError(new RangeError("out of memory"));
    while (how === "hang");
  };
  self.postMessage = strike;
  // A page worker's calls on the engines, so that it dies in the middle of its page.
  MessagePort.prototype.postMessage = strike;
}

async function spring(site: Site, workers: Worker[], how: "die" | "hang" | "crash", file: string) {
  expect(workers).not.toEqual([]);
  for (const worker of workers) await worker.evaluate(layTrap, how);
  const sprung = site.page.waitForEvent("console", (message) => message.text() === "sprung");
  await site.add(file);
  await sprung;
}

for (const [name, page, how] of [
  ["page.worker", WRITTEN, "die"],
  ["wasm.worker", WRITTEN, "crash"],
  ["tesseract", TYPED, "die"],
] as const) {
  test(`a ${name} that is lost in mid-page costs nothing`, async ({ site }) => {
    await site.read(page.file);
    const workers = await site.workers(name);
    await site.button("New script").click();
    await spring(site, workers, how, page.file);
    await expectAnswers(site, page);
  });
}

test("a lost script worker loses no edit", async ({ site }) => {
  await site.read(WRITTEN.file);
  await site.button("plants").first().click();
  await site.page.keyboard.type("ferns\n");
  await site.page.keyboard.press("Escape");
  await expectAnswers(site, { answer: "ferns" });
  const [worker] = await site.workers("script.worker");
  await worker?.evaluate(layTrap, "die" as const);
  await expectAnswers(site, { answer: "ferns" }, WRITTEN);
  expect(site.page.workers()).not.toContain(worker);
});

test("reading needs no timer, a night's sleep is no hang, and a hang is cured", async ({
  coldSite: site,
  url,
}) => {
  const { clock } = site.page;
  await clock.install({ time: 0 });
  await site.page.goto(url);
  // As in a background tab, no timer or animation frame fires from here on.
  await clock.pauseAt(3_600_000);
  await site.add(TYPED.file);
  await expect(site.status).toHaveText(/^Finished/, { timeout: 120_000 });

  const workers = await site.workers("page.worker");
  await spring(site, workers.slice(0, 1), "hang", WRITTEN.file);
  await clock.fastForward("10:00:00");
  await clock.runFor(10_000);
  expect(site.page.workers()).toContain(workers[0]);

  await clock.runFor(90_000);
  await clock.resume();
  await expectAnswers(site, TYPED, WRITTEN);
});
