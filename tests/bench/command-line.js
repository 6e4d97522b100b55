/** `inkpair read --quick` beside RapidOCR, each from its start to its end. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { inVenv, PYTHON } from "../../scripts/lib/setup.js";
import { inProject, run } from "../../scripts/lib/shell.js";
import { textOfResult, wordError } from "./cases.js";
import { percent, table } from "./report.js";

const PEER = ["rapidocr==3.10.0", "onnxruntime"];

/**
 * @param {Record<string, import("./cases.js").Case[]>} groups Cases to read together, by name.
 * @param {string} folder For the peer's own environment.
 */
export async function raceCommandLine(groups, folder) {
  const python = join(folder, "bin", "python");
  await run(PYTHON, ["-m", "venv", folder]);
  await run(python, ["-m", "pip", "--disable-pip-version-check", "--quiet", "install", ...PEER]);
  /** @type {Record<string, (pages: string[]) => string>} */
  const readers = {
    Inkpair: (pages) => textOfResult(output(inVenv("inkpair"), "read", "--quick", ...pages)),
    RapidOCR: (pages) => output(python, inProject("tests", "bench", "rapidocr_peer.py"), ...pages),
  };
  const rows = Object.entries(groups).flatMap(([title, cases]) =>
    Object.entries(readers).map(([name, read]) => {
      const pages = cases.flatMap((each) => each.pages);
      read(pages.slice(0, 1));
      const [alone, all] = [timed(() => read(pages.slice(-1))), timed(() => read(pages))];
      const times = [alone.seconds, all.seconds / pages.length].map((time) => time.toFixed(2));
      return [`${title} (${pages.length})`, name, ...times, percent(wordError(all.text, cases))];
    }),
  );
  return table(["Pages", "Reader", "One page", "A page, as a batch", "Word error"], rows);
}

/** @type {(program: string, ...args: string[]) => string} */
const output = (program, ...args) =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });

/** @param {() => string} read */
function timed(read) {
  const start = performance.now();
  const text = read();
  return { text, seconds: (performance.now() - start) / 1000 };
}
