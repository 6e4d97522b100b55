import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../../scripts/lib/shell.js";

/** @typedef {{name: string, kind: string, pages: string[]}} Case */

/**
 * @param {string} folder Holds a folder for each case, with its truth.json.
 * @returns {Case[]}
 */
export function listCases(folder) {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  const cases = names
    .filter((name) => existsSync(join(folder, name, "truth.json")))
    .map((name) => {
      /** @type {{kind: string, pages: string[]}} */
      const { kind, pages } = JSON.parse(readFileSync(join(folder, name, "truth.json"), "utf8"));
      return { name, kind, pages: pages.map((page) => join(folder, name, page)) };
    });
  if (cases.length === 0) throw new CommandError(`${folder} has no CASE/truth.json in it.`);
  return cases;
}

/**
 * The first pages of up to `count` cases, spread evenly over those of the given kinds.
 * @param {Case[]} cases
 * @param {string[]} kinds
 * @param {number} count
 */
export function pickPages(cases, kinds, count) {
  const pages = cases.filter(({ kind }) => kinds.includes(kind)).flatMap((c) => c.pages[0] ?? []);
  return pages.filter((_, index) => (index * count) % pages.length < count);
}
