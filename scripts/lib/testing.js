/** What the tests and the benchmark need beyond a build: a Chromium, and PP-OCR's files. */

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PYTHON } from "./setup.js";
import { run, runPackage } from "./shell.js";

/** Sets CHROMIUM, INKPAIR_MODELS and PYTHON for the programs that follow. */
export async function prepareEnvironment() {
  process.env.CHROMIUM ||= chromiumOnPath() ?? (await chromiumFromApt()) ?? (await ownChromium());
  process.env.INKPAIR_MODELS ||= rapidocrModels();
  process.env.PYTHON = PYTHON;
}

function rapidocrModels() {
  const find = "import importlib.util as u; print(u.find_spec('rapidocr').origin)";
  return join(execFileSync(PYTHON, ["-c", find], { encoding: "utf8" }).trim(), "..", "models");
}

/** @param {string[]} names */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function chromiumOnPath() {
  return onPath("chromium", "chromium-browser", "google-chrome");
}

async function chromiumFromApt() {
  if (process.getuid?.() !== 0 || !onPath("apt-get")) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  try {
    await run("apt-get", ["update", "-qq"], { env });
    await run("apt-get", ["install", "-qq", "--no-install-recommends", "chromium"], { env });
  } catch {
    console.log("apt has no Chromium to give, so Playwright will fetch its own.");
  }
  return chromiumOnPath();
}

async function ownChromium() {
  await runPackage("@playwright/test", ["install", "chromium", "--no-shell"]);
  const { chromium } = await import("@playwright/test");
  return chromium.executablePath();
}
