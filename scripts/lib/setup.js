/** From a bare clone to node_modules and .venv. Nothing here may import an npm package. */

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { CommandError, inProject, run, whenChanged } from "./shell.js";

const WINDOWS = process.platform === "win32";

/** @param {string} name */
export const inVenv = (name) =>
  WINDOWS ? inProject(".venv", "Scripts", `${name}.exe`) : inProject(".venv", "bin", name);

export const PYTHON = inVenv("python");

/** @param {string[]} args */
export const pip = (...args) =>
  run(PYTHON, ["-m", "pip", "--disable-pip-version-check", "--quiet", ...args]);

/** @param {"build" | "dev"} group Which of the Python locks is needed. */
export async function setUp(group) {
  await Promise.all([installNodePackages(), installPythonPackages(group)]);
}

async function installNodePackages() {
  if (nodePackagesMatchLock()) return;
  console.log("Installing Node packages.");
  const args = ["ci", "--include=dev", "--ignore-scripts", "--no-audit"];
  await run("npm", args, { shell: WINDOWS });
}

function nodePackagesMatchLock() {
  const record = inProject("node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(inProject("package-lock.json"))).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
}

/**
 * @param {string} lock
 * @returns {Record<string, {version: string, optional?: boolean}>}
 */
function packagesIn(lock) {
  return JSON.parse(readFileSync(lock, "utf8")).packages;
}

/** @param {string} group */
async function installPythonPackages(group) {
  if (!existsSync(inVenv("pip"))) await run(findPython(), ["-m", "venv", ".venv"]);
  const lock = inProject("requirements", `${group}.txt`);
  const inputs = [lock, inProject("pyproject.toml")];
  await whenChanged(inProject(".venv", `${group}.stamp`), inputs, async () => {
    console.log("Installing Python packages.");
    await pip("install", "--no-deps", "--requirement", lock);
    await pip("install", "--no-deps", "--no-build-isolation", "--editable", ".");
  });
}

function findPython() {
  const names = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
  const check = "import sys; sys.exit(sys.version_info < (3, 11))";
  const found = names.find((name) => spawnSync(name, ["-c", check]).status === 0);
  if (!found) throw new CommandError("Inkpair needs Python 3.11 or later, and PATH has none.");
  return found;
}
