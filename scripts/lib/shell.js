/** Running programs, and skipping work whose inputs have not changed. */

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A failure whose message is all that the user needs. */
export class CommandError extends Error {}

/** @param {string[]} parts */
export const inProject = (...parts) => join(ROOT, ...parts);

/**
 * Runs a program in the project's folder, showing its output.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    const command = [basename(program), ...args].join(" ");
    const child = spawn(program, args, { cwd: ROOT, stdio: "inherit", ...options });
    const stop = () => child.kill();
    process.once("exit", stop);
    child.on("error", (error) => reject(new CommandError(`${command}: ${error.message}`)));
    child.on("exit", (code) => {
      process.off("exit", stop);
      if (code === 0) resolve();
      else reject(new CommandError(`Failed: ${command}`));
    });
  });
}

/**
 * Runs a command of an installed npm package, on any platform.
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, args) {
  const folder = inProject("node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return run(process.execPath, [join(folder, Object.values(bin)[0]), ...args]);
}

/** @param {string} folder */
export function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes("__pycache__"))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/**
 * Does some work, unless `stamp` says that it was last done on these same files.
 * @param {string} stamp
 * @param {string[]} inputs
 * @param {() => Promise<void>} work
 */
export async function whenChanged(stamp, inputs, work) {
  const hash = createHash("sha256");
  for (const path of inputs) hash.update(relative(ROOT, path)).update(readFileSync(path));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}

/** @param {() => Promise<void>} command */
export async function main(command) {
  // Leaving by `exit` also stops the programs that we started.
  process.once("SIGTERM", () => process.exit(143));
  try {
    await command();
  } catch (error) {
    console.error(error instanceof CommandError ? error.message : error);
    process.exit(1);
  }
}
