import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { PYTHON } from "../../scripts/lib/setup.js";
import { CommandError, inProject } from "../../scripts/lib/shell.js";

/**
 * Runs a module of the package or of tests/, and returns its standard output.
 * @param {string} module
 * @param {string[]} args
 */
export async function python(module, ...args) {
  const child = spawn(PYTHON, ["-m", module, ...args], {
    env: { ...process.env, PYTHONPATH: inProject("tests"), PYTHONUTF8: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, "close")]);
  if (code !== 0) throw new CommandError(`Failed: python -m ${module}`);
  return output.trim();
}
