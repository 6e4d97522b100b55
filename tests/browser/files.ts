/** The files that the tests give to the site. */

import { PYTHON } from "../../scripts/lib/setup.js";
import { inProject, run } from "../../scripts/lib/shell.js";

export const made = (name: string) => inProject("build", "test-files", name);
export const sample = (...parts: string[]) => inProject("samples", ...parts);

export default function makeFiles(): Promise<void> {
  const env = { ...process.env, PYTHONPATH: inProject("tests") };
  return run(PYTHON, [inProject("tests", "browser", "make_files.py"), made("")], { env });
}
